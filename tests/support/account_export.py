import json


def export(api):
    reply = api.get("/account/export")
    assert reply.headers["Content-Disposition"].startswith("attachment")
    return reply.data


def data_in(file):
    """The lines, with names in place of the ids that a server assigns."""
    lines = [json.loads(line) for line in file.splitlines()[1:]]
    names = {
        one["id"]: one.get("title") or one.get("name") or one["body"]
        for one in lines
        if "id" in one
    }
    return sorted(
        json.dumps(
            {
                key: names.get(value) if key.endswith("id") else value
                for key, value in line.items()
                if key != "team"
            }
        )
        for line in lines
    )
