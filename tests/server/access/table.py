"""Who may do what: one row for each route and mutation, and more where it has several targets.

The second column is a line of outcomes from `matrix.py`. Words in braces come from `world.py`.
Beyond the outcome, each row checks that a refusal changes nothing, and that no reply carries the
team's words to a non-member or the owner's private words to anyone else.
"""

# A row reads best on one line.
# ruff: noqa: E501

from tests.server.access.matrix import (
    ADMINS,
    ANYONE,
    AUTHOR,
    EDITORS,
    MEMBERS,
    NOBODY,
    OWNERS,
    PRIVATE,
    SIGNED_IN,
    Mutation,
    Route,
)
from tests.server.access.world import PRIVATE_WORD, TEAM_WORD, claim

DEVICE = {"protocol": 1, "account_id": "{me}"}
NEWCOMER = {"name": "Nina", "password": "{password}"}
COLLEAGUE = {"space_id": "{team}", "account_id": "{colleague}"}
NOTE = {"id": "{new}", "paper_id": "{paper}", "body": "Hello"}
ENTRY = {"list_id": "{list}", "paper_id": "{paper}"}
PLACED = {"list_id": "{list}", "papers": [{"paper_id": "{paper}"}]}
PAPERS = {"paper_ids": ["{paper}"]}
LOST = {"space_id": "{team}", "lineage": ["lost"]}
CROWNED = {"role": "owner", "active": True, "shares_status": True}
MANUSCRIPTS = [
    {"title": f"A manuscript on {word}", "authors": ["Ada Author"]}
    for word in (TEAM_WORD, PRIVATE_WORD)
]

# fmt: off
SERVER = [
    Route("GET /server", ANYONE),
    Route("GET /openapi.json", ANYONE),
    Route("GET //assets/file", ANYONE),
    Route("GET //downloads/file", ANYONE),
    Route("GET //metrics", NOBODY),  # It has a token of its own.
    Route("GET /oidc/start", NOBODY),  # With no provider set up.
    Route("GET /oidc/callback", NOBODY),
]

ACCOUNTS = [
    Route("POST /session", ANYONE, {"name": "{my_name}", "password": "{password}"}),
    Route("DELETE /session", SIGNED_IN),
    Route("GET /me", SIGNED_IN),
    Route("GET /me/sign-in", SIGNED_IN),
    Route("DELETE /me/identity", SIGNED_IN),
    Route("POST /me/password", SIGNED_IN, {"current_password": "{password}", "password": "x" * 12}),
    Route("POST /links/preview", ANYONE, {"token": "{password_token}"}),
    Route("POST /links/redeem", ANYONE, {"token": "{password_token}", "password": "{password}"}),
    Route("GET /me/email", SIGNED_IN),
    Route("PUT /me/email", dict.fromkeys(SIGNED_IN, 403) | {"anonymous": 401}, {"address": "a@example.org"}),  # No mail server here.
    Route("POST /me/email/confirm", PRIVATE, {"token": "{email_token}"}),
    Route("PATCH /me/email", PRIVATE, {"replies": False}),
    Route("DELETE /me/email", SIGNED_IN),
    Route("GET /unsubscribe/{email_token}", ANYONE),
    Route("POST /unsubscribe/{email_token}", ANYONE),
    Route("GET /tokens", SIGNED_IN),
    Route("POST /tokens", SIGNED_IN, {"name": "Script"}),
    Route("DELETE /tokens/{my_token}", SIGNED_IN),
    Route("DELETE /tokens/{owners_token}", PRIVATE),
    Route("POST /pairings", ANYONE, {"name": "Laptop"}),
    Route("POST /pairings/preview", SIGNED_IN, {"code": "{pairing_code}"}),
    Route("POST /pairings/approve", SIGNED_IN, {"code": "{pairing_code}"}),
    Route("POST /pairings/claim", ANYONE, {"secret": "{pairing_secret}"}),
    Route("GET /admin/jobs", ADMINS),
    Route("POST /admin/jobs/retry", ADMINS),
    Route("GET /admin/accounts", ADMINS),
    Route("POST /admin/accounts", ADMINS, {"name": "Nina"}),
    Route("PATCH /admin/accounts/{colleague}", ADMINS, {"admin": True}),
    Route("DELETE /admin/accounts/{colleague}", ADMINS),
    Route("POST /admin/accounts/{colleague}/link", ADMINS),
]

SYNC = [
    Route("POST /sync/push", SIGNED_IN, DEVICE | {"mutations": []}),
    Route("POST /sync/pull", SIGNED_IN, DEVICE | {"cursors": {"{team}": 0, "{owner}": 0}}, shows=True),
    Route("POST /sync/lost", SIGNED_IN, DEVICE | {"checkpoints": []}),
    Route("GET /sync/pokes", SIGNED_IN),
    Mutation("reading.set", SIGNED_IN, {"paper_id": "{paper}", "status": "read"}),
    Mutation("reading.set", MEMBERS, {"paper_id": "{draft}", "status": "read"}),
    Mutation("reading.nickname", PRIVATE, {"paper_id": "{private_paper}", "nickname": "Lens"}),
    Route("POST /papers/{private_paper}/opened", PRIVATE),
    Mutation("reading.tag", PRIVATE, {"paper_id": "{private_paper}", "add_tags": ["optics"]}),
    Mutation("sync.recover", OWNERS, LOST | {"kind": "team", "id": "{team}", "row": {"name": "Old"}}),
    Mutation("sync.recover", OWNERS, LOST | {"kind": "note", "id": "{note}", "row": {"hidden": True}}),
    Mutation("sync.recover", SIGNED_IN, LOST | {"kind": "member", "id": "{me}", "row": CROWNED}, harmless=True),
    Mutation("sync.recover", SIGNED_IN, LOST | {"kind": "list", "id": "{list}", "row": None}, harmless=True),
    Mutation("sync.recover", SIGNED_IN, LOST | {"kind": "entry", "id": "{list}:{paper}", "row": None}, harmless=True),
    Mutation("sync.recover", SIGNED_IN, LOST | {"kind": "note", "id": "{note}", "row": None}, harmless=True),
    Mutation("preference.set", SIGNED_IN, {"id": "theme", "value": "dark"}),
]

NOTES = [
    Route("GET /notes?paper_id={paper}", SIGNED_IN, shows=True),
    Route("GET /notes?paper_id={draft}", MEMBERS),
    Route("POST /notes", SIGNED_IN, {"paper_id": "{paper}", "body": "Hello"}),
    Route("POST /notes", MEMBERS, {"paper_id": "{paper}", "body": "Hello", "team_id": "{team}"}),
    Route("GET /notes/{note}", MEMBERS, shows=True),
    Route("GET /notes/{private_note}", PRIVATE),
    Route("PATCH /notes/{note}", AUTHOR, {"body": "New", "base_body": "Old"}),
    Route("DELETE /notes/{note}", AUTHOR),
    Route("GET /notes/{note}/history", AUTHOR | {"viewer": 404, "owner": 404}, shows=True),
    Mutation("note.create", MEMBERS, NOTE | {"space_id": "{team}", "parent_id": "{note}"}),
    Mutation("note.create", PRIVATE, NOTE | {"space_id": "{owner}"}),
    Mutation("note.create", PRIVATE, NOTE | {"space_id": "{me}", "paper_id": "{private_paper}"}),
    Mutation("note.edit", AUTHOR, {"id": "{note}", "body": "New"}),
    Mutation("note.edit", PRIVATE, {"id": "{private_note}", "body": "New"}),
    Mutation("note.edit", OWNERS | {"owner": 403}, {"id": "{left_note}", "body": "New"}),
    Mutation("note.resolve", AUTHOR, {"id": "{note}", "conflict_id": "c", "body": "", "base_body": ""}),
    Mutation("note.move", AUTHOR, {"id": "{note}", "space_id": "{me}"}),
    Mutation("note.move", PRIVATE, {"id": "{private_note}", "space_id": "{team}"}),
    Mutation("note.delete", AUTHOR, {"id": "{note}"}),
    Mutation("note.restore", AUTHOR, {"id": "{note}"}),
    Mutation("note.hide", OWNERS, {"id": "{note}", "hidden": True}),
]

FILES = [
    Route("POST /files", SIGNED_IN, pdf=True),
    Route("POST /files?team_id={team}", EDITORS, pdf=True),
    Route("POST /files?paper_id={private_paper}", PRIVATE, pdf=True),
    Route("GET /files", SIGNED_IN, shows=True),
    Route("GET /files?paper_id={paper}", SIGNED_IN, shows=True),
    Route("GET /files/{file}", MEMBERS, shows=True),
    Route("GET /files/{private_file}", PRIVATE),
    Route("GET /files/{file}/content", MEMBERS, shows=True),
    Route("GET /files/{private_file}/content", PRIVATE),
    Route("GET /files/{private_file}/content?notes=true", PRIVATE),
    Route("POST /files/fetch", PRIVATE, {"paper_id": "{private_paper}"}),
    Route("DELETE /files/{file}", AUTHOR),
    Mutation("file.share", AUTHOR, {"id": "{file}", "team_id": "{team}"}),
    Mutation("file.share", PRIVATE, {"id": "{private_file}", "team_id": "{team}"}),
    Mutation("file.unshare", EDITORS, {"id": "{file}", "team_id": "{team}"}),
    Mutation("file.move", AUTHOR, {"id": "{file}", "paper_id": "{draft}"}),
    Mutation("file.delete", AUTHOR, {"id": "{file}"}),
]

TEAMS = [
    Route("GET /teams", SIGNED_IN, shows=True),
    Route("POST /teams", SIGNED_IN, {"name": "Another"}),
    Route("GET /teams/{team}", MEMBERS, shows=True),
    Route("PATCH /teams/{team}", OWNERS, {"name": "Renamed"}),
    Route("DELETE /teams/{team}", OWNERS),
    Route("POST /teams/{team}/hand-over", OWNERS, {"account_id": "{colleague}"}),
    Route("PUT /teams/{team}/status-sharing", MEMBERS, {"shares_status": False}),
    Route("PATCH /teams/{team}/members/{colleague}", OWNERS, {"role": "viewer"}),
    Route("DELETE /teams/{team}/members/{colleague}", OWNERS),
    Route("DELETE /teams/{team}/members/{me}", MEMBERS | {"owner": 409}),  # The last owner stays.
    Route("GET /teams/{team}/invitations", OWNERS),
    Route("POST /teams/{team}/invitations", OWNERS, {"role": "viewer"}),
    Route("DELETE /teams/{team}/invitations/{invitation}", OWNERS),
    Route("POST /teams/{team}/invitations/{invitation}/resume", OWNERS),
    Route("POST /invitations/preview", ANYONE, {"token": "{invitation_token}"}, reveals=True),
    Route("POST /invitations/accept", ANYONE, NEWCOMER | {"token": "{invitation_token}"}, reveals=True),
    Route("POST /invitations/accept", NOBODY, NEWCOMER | {"token": "{invitation}"}),
    Route("GET /teams/{team}/chat", MEMBERS),
    Route("PUT /teams/{team}/chat", OWNERS | {"owner": 422}, {"service": "slack", "url": "no address"}),
    Route("PATCH /teams/{team}/chat", OWNERS, {"talks": False}),
    Route("POST /teams/{team}/chat/resume", OWNERS),
    Route("DELETE /teams/{team}/chat", OWNERS),
    Mutation("team.create", SIGNED_IN, {"id": "{new}", "name": "Another"}),
    Mutation("team.rename", OWNERS, {"id": "{team}", "name": "Renamed"}),
    Mutation("team.delete", OWNERS, {"id": "{team}"}),
    Mutation("team.hand_over", OWNERS, {"id": "{team}", "account_id": "{colleague}"}),
    Mutation("member.set_role", OWNERS, COLLEAGUE | {"role": "viewer"}),
    Mutation("member.set_role", OWNERS, COLLEAGUE | {"account_id": "{me}", "role": "owner"}),
    Mutation("member.remove", OWNERS, COLLEAGUE),
    Mutation("member.share_status", MEMBERS, {"space_id": "{team}", "shares_status": False}),
]

LISTS = [
    Route("GET /lists", SIGNED_IN, shows=True),
    Route("GET /lists?team_id={team}", MEMBERS, shows=True),
    Route("POST /lists", SIGNED_IN, {"name": "Mine"}),
    Route("POST /lists", EDITORS, {"name": "Ours", "team_id": "{team}"}),
    Route("GET /lists/{list}", MEMBERS, shows=True),
    Route("GET /lists/{private_list}", PRIVATE),
    Route("PATCH /lists/{list}", EDITORS, {"name": "Renamed"}),
    Route("DELETE /lists/{list}", EDITORS),
    Route("POST /lists/{list}/restore", EDITORS),
    Route("GET /lists/{list}/entries", MEMBERS, shows=True),
    Route("POST /lists/{other_list}/entries", EDITORS, PAPERS),
    Route("POST /lists/{list}/transfer", EDITORS, PAPERS | {"to_list_id": "{other_list}"}),
    Route("PATCH /lists/{list}/entries/{paper}", EDITORS, {"remark": "New"}),
    Route("DELETE /lists/{list}/entries/{paper}", EDITORS),
    Route("PUT /lists/{list}/entries/{paper}/vote", MEMBERS),
    Route("DELETE /lists/{list}/entries/{paper}/vote", MEMBERS),
    Route("GET /lists/{list}/links", MEMBERS),
    Route("PUT /lists/{other_list}/links/public", OWNERS),
    Route("DELETE /lists/{list}/links/public", OWNERS),
    Route("PUT /lists/{list}/links/calendar", MEMBERS),
    Route("DELETE /lists/{list}/links/calendar", MEMBERS),
    Route("PUT /lists/{list}/links/bibliography", MEMBERS),
    Route("DELETE /lists/{list}/links/bibliography", MEMBERS),
    Route("PUT /lists/{private_list}/links/bibliography", PRIVATE),
    Route("GET /library/links", SIGNED_IN),
    Route("PUT /library/links/bibliography", SIGNED_IN),
    Route("DELETE /library/links/bibliography", SIGNED_IN),
    Route("GET /bibliographies/{bibliography_token}/references.bib", ANYONE, shows=True, reveals=True),
    Route("GET /bibliographies/{public_token}/references.json", NOBODY),
    Route("GET /public/{public_token}", ANYONE, shows=True, reveals=True),
    Route("GET /public/{list}", NOBODY),
    Route("GET /calendars/{feed_token}.ics", ANYONE, shows=True, reveals=True),
    Mutation("list.create", EDITORS, {"id": "{new}", "space_id": "{team}", "name": "Ours"}),
    Mutation("list.create", PRIVATE, {"id": "{new}", "space_id": "{owner}", "name": "Hers"}),
    Mutation("list.edit", EDITORS, {"id": "{list}", "description": "New"}),
    Mutation("list.delete", EDITORS, {"id": "{list}"}),
    Mutation("list.restore", EDITORS, {"id": "{list}"}),
    Mutation("entry.add", EDITORS, PLACED | {"list_id": "{other_list}"}),
    Mutation("entry.add", PRIVATE | {"viewer": 403}, PLACED | {"papers": [{"paper_id": "{private_paper}"}]}),
    Mutation("entry.edit", EDITORS, ENTRY | {"presenter_id": "{colleague}"}),
    Mutation("entry.remove", EDITORS, PAPERS | {"list_id": "{list}"}),
    Mutation("entry.transfer", EDITORS, PLACED | {"to_list_id": "{other_list}"}),
    Mutation("entry.transfer", PRIVATE | {"viewer": 403}, PLACED | {"to_list_id": "{private_list}"}),
    Mutation("entry.restore", EDITORS, {"list_id": "{other_list}", "undo_id": "u", "entries": [{"paper_id": "{paper}"}]}),
    Mutation("entry.vote", MEMBERS, ENTRY | {"voted": True}),
]

PAPERS_AND_IMPORTS = [
    Mutation("paper.save", SIGNED_IN, {"id": "{new}", "claim": claim("A Paper of My Own")}),
    Route("GET /meaning", SIGNED_IN),
    Mutation("paper.fill", SIGNED_IN, {"paper_id": "{private_paper}", "claim": claim("Another")}, harmless=True),
    Mutation("paper.edit", SIGNED_IN, {"paper_id": "{paper}", "space_id": "{me}", "changes": {"volume": "2"}}),
    Mutation("paper.edit", EDITORS, {"paper_id": "{draft}", "space_id": "{team}", "changes": {"volume": "2"}}),
    Route("PATCH /papers/{private_paper}", PRIVATE, {"changes": {"volume": "2"}}),
    Route("PATCH /papers/{paper}", EDITORS, {"changes": {"volume": "2"}, "team_id": "{team}"}),
    Route("POST /papers/{draft}/refresh", EDITORS | {"editor": 422, "owner": 422}, {"team_id": "{team}"}),  # It has no DOI.
    Route("POST /papers/{paper}/merge", PRIVATE, {"merge_id": "{private_paper}"}),
    Route("GET /papers/{private_paper}/own-versions", PRIVATE),
    Route("POST /papers/{private_paper}/part", NOBODY | {"anonymous": 401}, {"version_id": "{new}"}),
    Route("GET /papers/{draft}/related", MEMBERS),
    Route("POST /papers/related", SIGNED_IN, {"title": "A manuscript"}),
    Route("GET /triage?q=manuscript&like={list}", SIGNED_IN),
    Route("GET /papers/alike?to={list}", MEMBERS | dict.fromkeys(("viewer", "editor", "owner"), 503)),  # No model here.
    Route("GET /lists/{list}/suggestions", MEMBERS),
    Route("PUT /lists/{list}/dismissals/{paper}", EDITORS),
    Route("DELETE /lists/{list}/dismissals/{paper}", EDITORS),
    Route("DELETE /lists/{list}/dismissals", EDITORS),
    Route("GET /papers/{paper}", SIGNED_IN),
    Route("GET /papers/{draft}", MEMBERS, shows=True),
    Route("GET /papers/{private_paper}", PRIVATE),
    Route("POST /papers/recognise", SIGNED_IN, {"probes": MANUSCRIPTS}, shows=True),
    Route("GET /catalogue", SIGNED_IN),
    Route("POST /samples", ADMINS),
    Route("DELETE /samples", ADMINS),
    Route("GET /admin/review", ADMINS),
    Route("POST /admin/review/pair/merge", ADMINS),
    Route("POST /admin/review/pair/dismiss", ADMINS),
    Route("GET /admin/merges", ADMINS),
    Route("POST /admin/merges", ADMINS, {"keep_id": "{paper}", "merge_id": "{spare_paper}"}),
    Route("POST /admin/merges", ADMINS | {"admin": 404}, {"keep_id": "{paper}", "merge_id": "{draft}"}),
    Route("POST /admin/merges/{merge}/undo", ADMINS),
    Route("PATCH /admin/papers/{paper}", ADMINS, {"year": 2024}),
    Route("PATCH /admin/papers/{draft}", ADMINS | {"admin": 404}, {"year": 2024}),
    Route("POST /imports", SIGNED_IN, upload={"target": "library"}),
    Route("POST /imports", EDITORS, upload={"target": "{list}"}),
    Route("POST /imports", ADMINS, upload={"target": "catalogue"}),
    Route("GET /imports", SIGNED_IN),
    Route("GET /imports/{owners_import}", PRIVATE),
    Route("POST /imports/{owners_import}/confirm", PRIVATE),
    Route("DELETE /imports/{owners_import}", PRIVATE),
]

SEARCH = [
    Route("GET /health", ANYONE),
    Route("GET /search?q=manuscript&facets=true", SIGNED_IN, shows=True),
    Route("GET /search?q=lenses&facets=true", SIGNED_IN, shows=True),
    Route("GET /notes/search?q=lenses", SIGNED_IN, shows=True),
    Route("GET /files/search?q=lenses", SIGNED_IN, shows=True),
    Route("GET /files/{file}/references", MEMBERS),
    Route("GET /files/{private_file}/references", PRIVATE),
    Route("GET /papers/{paper}/citing", SIGNED_IN),
    Route("GET /papers/{private_paper}/citing", PRIVATE),
    Route("POST /lookup", SIGNED_IN, {"text": MANUSCRIPTS[0]["title"]}, shows=True),
    Route("POST /lookup/batch", SIGNED_IN, {"texts": [each["title"] for each in MANUSCRIPTS]}, shows=True),
]

EXPORTS_AND_SOURCES = [
    Route("GET /account/export", SIGNED_IN),
    Route("POST /exports", MEMBERS, {"format": "markdown", "list_id": "{list}"}, shows=True),
    Route("POST /exports", PRIVATE, {"format": "bibtex", "list_id": "{private_list}"}),
    Route("POST /exports", SIGNED_IN, {"format": "markdown", "q": "lenses"}, shows=True),
    Route("POST /exports", SIGNED_IN, {"format": "csv", "q": "manuscript"}, shows=True),
    Route("POST /exports", SIGNED_IN, PAPERS | {"format": "annotations"}),
    Route("POST /exports", MEMBERS, {"format": "ris", "paper_ids": ["{draft}"]}, shows=True),
    Route("POST /exports/markdown/changes", SIGNED_IN, {"cursor": {"checkpoint": None, "versions": {"{team}": 0}}}),
    Route("POST /exports/markdown/pages", SIGNED_IN, {"paper_ids": ["{paper}", "{draft}", "{private_paper}"]}, shows=True),
    Route("GET /papers/{draft}/citation?format=bibtex", MEMBERS, shows=True),
    Route("GET /papers/{draft}/citation?format=apa", MEMBERS, shows=True),
    Route("GET /papers/{draft}/citation-keys", MEMBERS),
    Route("POST /citations", SIGNED_IN, {"keys": ["author2025manuscript", "authormanuscript"]}),
    Route("POST /citations", MEMBERS, {"keys": ["authormanuscript"], "team": "{team}"}),
    Route("POST /sources/find", SIGNED_IN, {"text": "10.5555/lenses"}),
    Route("POST /sources/fetch", ADMINS, {"venue": "ICML 2025"}),
]

ZOTERO = [
    Route("GET /me/zotero", SIGNED_IN),
    Route("PUT /me/zotero", SIGNED_IN, {"key": "{zotero_key}"}),
    Route("DELETE /me/zotero", SIGNED_IN),
    Route("GET /me/zotero/libraries", SIGNED_IN),
    Route("GET /me/zotero/collections?library=groups/77", SIGNED_IN),
    Route("GET /lists/{list}/zotero", MEMBERS, shows=True),
    Route("PUT /lists/{other_list}/zotero", EDITORS, {"library": "users/1", "collection": None}),
    Route("PUT /lists/{private_list}/zotero", PRIVATE, {"library": "users/1", "collection": None}),
    Route("DELETE /lists/{list}/zotero", EDITORS),
    Route("POST /lists/{list}/zotero/sync", EDITORS, shows=True),
]

ROWS = SERVER + ACCOUNTS + SYNC + NOTES + FILES + TEAMS + LISTS + PAPERS_AND_IMPORTS + SEARCH + EXPORTS_AND_SOURCES
ROWS += ZOTERO
# fmt: on
