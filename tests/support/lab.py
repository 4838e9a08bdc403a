"""A team with a member of each role and a list, for tests that run in this process."""

from postil.core.ids import new_id
from tests.support.factories import AccountFactory, PaperFactory


class Lab:
    """Built through the API. `owner`, `editor` and `viewer` are callers."""

    def __init__(self, api_for):
        self.api_for = api_for
        self.id = new_id()
        self.owner = self.person("Olga")
        self.owner.mutate("team.create", id=self.id, name="Optics lab")
        self.editor = self.join(self.person("Edgar"), "editor")
        self.viewer = self.join(self.person("Vera"), "viewer")
        self.list_id = self.new_list()

    def person(self, name, **traits):
        return self.api_for(AccountFactory(name=name, **traits))

    def invite(self, role="editor", by=None):
        """The invitation, with the secret from its link as "token"."""
        reply = (by or self.owner).post(f"/teams/{self.id}/invitations", {"role": role})
        assert reply.status_code == 201, reply.text
        return reply.json | {"token": reply.json["link"].partition("#")[2]}

    def join(self, person, role="editor"):
        reply = person.post("/invitations/accept", {"token": self.invite(role)["token"]})
        assert reply.status_code == 200, reply.text
        return person

    def remove(self, person):
        self.owner.mutate("member.remove", space_id=self.id, account_id=person.account_id)

    def set_role(self, person, role):
        member = {"space_id": self.id, "account_id": person.account_id}
        self.owner.mutate("member.set_role", **member, role=role)

    def roles(self, seen_by=None):
        members = (seen_by or self.owner).get(f"/teams/{self.id}").json["members"]
        return {member["name"]: member["role"] for member in members if member["active"]}

    def new_list(self, name="Shortlist", space_id=None):
        list_id = new_id()
        self.editor.mutate("list.create", id=list_id, space_id=space_id or self.id, name=name)
        return list_id

    def add(self, *paper_ids, by=None, to=None):
        papers = [{"paper_id": paper_id} for paper_id in paper_ids]
        return (by or self.editor).mutate("entry.add", list_id=to or self.list_id, papers=papers)

    def listed_paper(self, **details):
        paper_id = PaperFactory(**details).id
        self.add(paper_id)
        return paper_id

    def edit(self, paper_id, by=None, **changes):
        (by or self.editor).mutate("entry.edit", list_id=self.list_id, paper_id=paper_id, **changes)

    def vote(self, paper_id, by, voted=True):
        by.mutate("entry.vote", list_id=self.list_id, paper_id=paper_id, voted=voted)

    def note(self, author, paper_id, body, **details):
        note = {"id": new_id(), "space_id": self.id, "paper_id": paper_id, "body": body} | details
        author.mutate("note.create", **note)
        return note["id"]

    def entries(self, list_id=None):
        """A list's entries in order, as the editor's new device would get them."""
        rows = [
            row for row in self.editor.rows("entry") if row["list_id"] == (list_id or self.list_id)
        ]
        return sorted(rows, key=lambda row: (row["position"], row["id"]))


class Device:
    """Keeps rows by pulling from its cursors, so it misses whatever the change log misses."""

    def __init__(self, caller):
        self.caller = caller
        self.cursors = {}
        self.held = {}
        self.heard = []
        self.sync()

    def sync(self):
        reply = self.caller.pull(self.cursors, limit=1000)
        self.cursors = {space["id"]: space["cursor"] for space in reply["spaces"]}
        self.heard += reply["changes"]
        for change in reply["changes"]:
            self.held[change["space_id"], change["kind"], change["id"]] = change["row"]

    def rows(self, kind):
        self.sync()
        return [
            row
            for (space_id, held_kind, _), row in self.held.items()
            if row and held_kind == kind and space_id in self.cursors
        ]
