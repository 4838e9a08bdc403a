"""What a team posts to its chat: new papers on its lists, and tomorrow's talks."""

from collections.abc import Sequence
from datetime import time, timedelta
from zoneinfo import ZoneInfo

import orjson
from sqlalchemy import Select, func, select, update

from postil import access
from postil.core.addresses import link_to
from postil.core.db import db, now, writing
from postil.core.encryption import UndecryptableError, decrypt
from postil.core.ids import derived_id
from postil.core.validation import shortened
from postil.jobs import queue
from postil.jobs.runner import JobKind, Run
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList
from postil.models.notifications import ChatService, TeamChat
from postil.models.papers import Paper
from postil.notifications import webhooks
from postil.notifications.chat_text import MOST_PAPERS, Post, PostedPaper
from postil.notifications.delivery import DELAY, DeliveryError, deliver
from postil.papers.viewing import views_of

REMINDER_TIME = time(9)
_LOOK_FOR_TALKS = timedelta(minutes=10)
_TITLE_CHARACTERS, _NAME_CHARACTERS = 150, 60


def post_additions_to(space_id: str) -> None:
    """Call it in the transaction that adds entries. Each call puts the post off a little."""
    if db.session.scalar(select(TeamChat.additions).filter_by(space_id=space_id)):
        queue.add(post_additions.name, [space_id], delay=DELAY)


def has_lost_its_owner(chat: TeamChat) -> bool:
    """The channel may be that person's own, and must not go on hearing from the team."""
    account = db.session.get_one(Account, chat.account_id)
    return account.disabled or not access.has_role(account, chat.space_id, "owner")


def send(service: ChatService, encrypted: str, post: Post) -> None:
    try:
        channel = webhooks.Channel(service, **orjson.loads(decrypt(encrypted)))
    except UndecryptableError:
        reason = "The address was stored under another encryption key. Connect the chat again."
        raise DeliveryError(reason, is_final=True) from None
    webhooks.send(channel, post)


def _post_additions(run: Run) -> timedelta | None:
    chat = db.session.get(TeamChat, run.key)
    if chat is None or not chat.additions or chat.suspended or has_lost_its_owner(chat):
        return None
    # A moved or restored entry keeps its time, and so is not posted again.
    is_new = (Entry.created_at > chat.posted_through) & (Entry.created_at <= now())
    new = _entries_of(chat).where(is_new)
    extent = new.with_only_columns(func.count(), func.max(Entry.created_at))
    total, latest = db.session.execute(extent).one()
    if not total:
        return None
    first = new.where(Entry.created_at <= latest).join(Account, Account.id == Entry.added_by)
    first = first.order_by(ReadingList.name, Account.name, Entry.position).limit(MOST_PAPERS)
    rows = db.session.execute(first.add_columns(Account.name)).all()
    titles = _titles(chat, [paper for _, _, paper, _ in rows])
    papers = [
        PostedPaper(f"New on {_short(name)}, from {adder}:", titles[paper.id], _link(paper))
        for _, name, paper, adder in rows
    ]
    return _post(run, chat, papers, total, posted_through=latest)


def _post_talks(run: Run) -> timedelta | None:
    """Runs for as long as the team has a chat, since a talk can be arranged at any hour."""
    chat = db.session.get(TeamChat, run.key)
    if chat is None:
        return None
    local = now().astimezone(ZoneInfo(chat.time_zone))
    if not chat.talks or chat.suspended or local.time() < REMINDER_TIME or has_lost_its_owner(chat):
        return _LOOK_FOR_TALKS
    day = local.date() + timedelta(days=1)
    dated = _entries_of(chat).where(Entry.date == day).order_by(ReadingList.name, Entry.position)
    named = dated.outerjoin(Account, Account.id == Entry.presenter_id).add_columns(Account.name)
    talks = {
        derived_id(str(day), paper.id, entry.presenter_id or ""): (name, paper, presenter)
        for entry, name, paper, presenter in db.session.execute(named)
    }
    new = [talk for key, talk in talks.items() if key not in chat.posted_talks]
    if not new:
        return _LOOK_FOR_TALKS
    titles = _titles(chat, [paper for _, paper, _ in new[:MOST_PAPERS]])
    papers = [
        PostedPaper(
            f"Tomorrow, {day:%A} {day.day} {day:%B}, on {_short(name)}:",
            f"{presenter} presents {titles[paper.id]}"
            if presenter
            else f"{titles[paper.id]} (no presenter yet)",
            _link(paper),
        )
        for name, paper, presenter in new[:MOST_PAPERS]
    ]
    return _post(run, chat, papers, len(new), posted_talks=list(talks)) or _LOOK_FOR_TALKS


def _entries_of(chat: TeamChat) -> Select[Entry, str, Paper]:
    listed = select(Entry, ReadingList.name, Paper).join_from(Entry, ReadingList)
    listed = listed.join(Paper, Paper.id == Entry.paper_id)
    return listed.where(ReadingList.space_id == chat.space_id, ReadingList.deleted_at.is_(None))


def _titles(chat: TeamChat, papers: Sequence[Paper]) -> dict[str, str]:
    """As the team has them, never as one member's own record does."""
    views = views_of(papers, chat.space_id).items()
    return {id_: shortened(view.shown.heading, _TITLE_CHARACTERS) for id_, view in views}


def _short(name: str) -> str:
    return shortened(name, _NAME_CHARACTERS)


def _link(paper: Paper) -> str:
    return link_to(f"/papers/{paper.id}")


def _post(
    run: Run, chat: TeamChat, papers: list[PostedPaper], total: int, **progress: object
) -> timedelta | None:
    """The progress is stored only once the post is out, so a later post makes up for a lost one."""
    post_id = derived_id(chat.space_id, repr(progress))
    post = Post(post_id, link_to(f"/teams/{chat.space_id}"), papers=papers, total=total)
    service, encrypted = chat.service, chat.encrypted
    row = (TeamChat.space_id == chat.space_id) & (TeamChat.encrypted == encrypted)

    def send_and_record() -> None:
        send(service, encrypted, post)
        with writing():
            db.session.execute(update(TeamChat).where(row).values(progress))

    return deliver(run, send_and_record, TeamChat, row)


post_additions = JobKind("post_additions", _post_additions, threads=2)
post_talks = JobKind("post_talks", _post_talks)
