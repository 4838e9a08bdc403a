class Through:
    """A notes folder's source, through the API of an app in this process."""

    def __init__(self, api):
        self.api, self.asked = api, []

    def changes(self, cursor):
        return self.api.post("/exports/markdown/changes", {"cursor": cursor}).json

    def pages(self, paper_ids):
        self.asked += paper_ids
        return self.api.post("/exports/markdown/pages", {"paper_ids": paper_ids}).json
