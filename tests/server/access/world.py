"""The server on which the access table is tried, and a way to put it back between tries."""

import contextvars
import io
import zipfile

from postil.accounts import links, tokens
from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.models.notifications import EmailSubscription, TeamChat
from postil.models.papers import DuplicateCandidate
from postil.records.record import PaperRecord
from tests.server.access.snapshot import Snapshot
from tests.support import zotero_api
from tests.support.jobs import run_jobs
from tests.support.lab import Lab
from tests.support.papers import catalogue
from tests.support.pdfs import paper_pdf, upload
from tests.support.server import PASSWORD, password_hash

PDF_URL = "https://www.usenix.org/lenses.pdf"
# The admin is no member: running the server gives no way into a team.
PEOPLE = ("anonymous", "outsider", "viewer", "editor", "owner", "removed", "admin")
MEMBERS = ("viewer", "editor", "owner")

# In everything that belongs to the team, and in everything that is the owner's alone.
TEAM_WORD = "zirconium"
PRIVATE_WORD = "molybdenum"

# What even a refused request may write.
_BOOKKEEPING = ("applied_mutations", "rate_counters")


def claim(title):
    unknown = dict.fromkeys(["abstract", "venue", "year", "url", "pdf_url"])
    return {"title": title, "authors": ["Ada Author"], "links": [], **unknown}


class World:
    """`names` are what a row may put in braces, beside {me}, {my_name} and {my_token}."""

    def __init__(self, api_for):
        lab = self.lab = Lab(api_for)
        self.people = {
            "anonymous": api_for(None),
            "outsider": lab.person("Otto"),
            "viewer": lab.viewer,
            "editor": lab.editor,
            "owner": lab.owner,
            "removed": lab.join(lab.person("Rita"), "owner"),
            "admin": lab.person("Adam", admin=True),
        }
        self.names = {"team": lab.id, "list": lab.list_id, "new": new_id(), "password": PASSWORD}
        self._fill_team()
        self._fill_private_space()
        self._add_files()
        self._fill_catalogue()
        self._hand_out_secrets()
        self._ask_for_notifications()
        self._link_to_zotero()
        self._snapshot = Snapshot()

    def _fill_team(self):
        lab, removed = self.lab, self.people["removed"]
        lab.owner.mutate("team.rename", id=lab.id, name=f"{TEAM_WORD} lab")
        lab.editor.mutate("list.edit", id=lab.list_id, name=f"{TEAM_WORD} list")
        draft = self._save(lab.editor, f"A manuscript on {TEAM_WORD}")
        paper = catalogue(PaperRecord("Published Work on Lenses", ["Ada Author"]))[0].id
        lab.add(paper, draft)
        lab.edit(paper, remark=TEAM_WORD, date="2026-03-04")
        self.names |= {
            "paper": paper,
            "draft": draft,
            "note": lab.note(lab.editor, paper, f"Lenses of {TEAM_WORD}"),
            "left_note": lab.note(removed, paper, "Written before leaving"),
            "other_list": lab.new_list(),
            "colleague": lab.join(lab.person("Colin")).account_id,
        }
        lab.remove(removed)

    def _fill_private_space(self):
        owner, paper = self.lab.owner, self.names["paper"]
        note = owner.post("/notes", {"paper_id": paper, "body": f"Lenses of {PRIVATE_WORD}"})
        self.names |= {
            "owner": owner.account_id,
            "private_note": note.json["id"],
            "private_list": owner.post("/lists", {"name": PRIVATE_WORD}).json["id"],
            "private_paper": self._save(owner, f"A manuscript on {PRIVATE_WORD}"),
        }

    def _add_files(self):
        lab, paper = self.lab, self.names["paper"]
        for name, person, word, team in (
            ("file", lab.editor, TEAM_WORD, {"team_id": lab.id}),
            ("private_file", lab.owner, PRIVATE_WORD, {}),
        ):
            content = paper_pdf(pages=[f"Lenses of {word} are clear."])
            file = upload(person, content, paper_id=paper, name=f"{word}.pdf", **team)
            self.names[name] = file["id"]

    def _fill_catalogue(self):
        admin = self.people["admin"]
        first, second, kept, merged = (paper.id for paper in catalogue(*map(PaperRecord, "ABCD")))
        with writing():
            db.session.add(
                DuplicateCandidate(id="pair", paper_id=first, other_id=second, reason="Alike")
            )
        merge = admin.post("/admin/merges", {"keep_id": kept, "merge_id": merged}).json
        form = {"file": self.new_file(f"{PRIVATE_WORD}.jsonl"), "preview": "true"}
        job = self.lab.owner.call("POST", "/imports", data=form).json
        run_jobs()
        self.names |= {"spare_paper": first, "merge": merge["id"], "owners_import": job["id"]}

    def _hand_out_secrets(self):
        lab = self.lab
        self.own_names = {"anonymous": {"me": "nobody", "my_name": "Otto", "my_token": "none"}}
        for person in PEOPLE[1:]:
            with writing():
                account = db.session.get(Account, self.people[person].account_id)
                account.password_hash = password_hash()
            token = tokens.issue(account, "api", "Spare")[0].id
            self.own_names[person] = {"me": account.id, "my_name": account.name, "my_token": token}
        invitation = lab.invite()
        pairing = self.people["anonymous"].post("/pairings", {"name": "Laptop"}).json
        kinds = ("public", "calendar", "bibliography")
        urls = [lab.owner.put(f"/lists/{lab.list_id}/links/{kind}") for kind in kinds]
        reset_link = links.make_link(db.session.get(Account, self.names["colleague"]))
        self.names |= {
            "owners_token": self.own_names["owner"]["my_token"],
            "invitation": invitation["id"],
            "invitation_token": invitation["token"],
            "pairing_code": pairing["code"],
            "pairing_secret": pairing["secret"],
            "public_token": urls[-1].json["public"].rpartition("/")[2],
            "feed_token": urls[-1].json["calendar"].rpartition("/")[2].removesuffix(".ics"),
            "bibliography_token": urls[-1].json["bibliography"].split("/")[-2],
            "password_token": reset_link.partition("#")[2],
        }

    def _ask_for_notifications(self):
        owner = {"account_id": self.names["owner"]}
        token = self.names["email_token"] = new_id()
        channel = {"service": "slack", "host": TEAM_WORD, "encrypted": "", "time_zone": "UTC"}
        with writing():
            db.session.add(EmailSubscription(**owner, address=PRIVATE_WORD, token=token))
            db.session.add(TeamChat(**owner, space_id=self.lab.id, **channel))

    def _link_to_zotero(self):
        self.names["zotero_key"] = zotero_api.KEY
        for person in PEOPLE[1:]:
            self.people[person].put("/me/zotero", {"key": zotero_api.KEY})
        new_collection = {"library": "users/1", "collection": None}
        self.people["editor"].put(f"/lists/{self.lab.list_id}/zotero", new_collection)

    def _save(self, person, title):
        alias = new_id()
        person.mutate("paper.save", id=alias, claim=claim(title) | {"pdf_url": PDF_URL})
        person.mutate("reading.set", paper_id=alias, status="to_read")
        return person.get(f"/papers/{alias}").json["id"]

    def names_for(self, person):
        return self.names | self.own_names[person]

    def new_file(self, name="papers.jsonl"):
        return io.BytesIO(b'{"title": "An Uploaded Paper"}\n'), name

    def call(self, person, method, path, **options):
        caller = self.people[person]
        caller.client = caller.client.application.test_client()  # With no cookie from before.
        if not path.startswith("//"):
            return caller.call(method, path, **options)
        headers = {"Authorization": f"Bearer {caller.token}"} if caller.token else {}
        return contextvars.Context().run(
            caller.client.get, path[1:], headers=headers, buffered=True
        )

    def text_of(self, reply):
        if not zipfile.is_zipfile(io.BytesIO(reply.data)):
            return reply.data.decode(errors="replace")
        with zipfile.ZipFile(io.BytesIO(reply.data)) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())

    def put_back(self):
        """Undoes whatever happened since the world was built, and names the tables affected."""
        return [name for name in self._snapshot.restore() if name not in _BOOKKEEPING]
