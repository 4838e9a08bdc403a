"""Everything that the server is made of. A new route, command, mutation, kind of synced row
or job is added to a list here."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial

from flask import Flask

from postil.accounts import background as account_background
from postil.admin.bins import empty_bins
from postil.api.idempotency import prune_kept_replies
from postil.api.routes import (
    account_export,
    accounts,
    devices,
    entries,
    exports,
    file_text,
    files,
    imports,
    invitations,
    jobs,
    list_links,
    lists,
    notes,
    notes_folder,
    notifications,
    oidc,
    paper_records,
    papers,
    review,
    search,
    semantic,
    server,
    sessions,
    sources,
    sync,
    teams,
    triage,
    zotero,
)
from postil.catalogue.move_file import move_file
from postil.commands.accounts import token, user
from postil.commands.cite import cite
from postil.commands.export import export
from postil.commands.fetch import fetch
from postil.commands.imports import import_files
from postil.commands.operations import backup, doctor, move, restore_command
from postil.commands.reindex import reindex
from postil.files import mutations as file_mutations
from postil.files.cleanup import delete_content
from postil.files.parsing import parse_file
from postil.files.present import load_files
from postil.imports.running import delete_old_previews, import_file
from postil.jobs import runner
from postil.lists import mutations as list_mutations
from postil.lists.present import load_entries, load_lists
from postil.notes import mutations as note_mutations
from postil.notes.present import load_notes
from postil.notifications import chat_posts, emails
from postil.operations.daily_backup import daily_backup
from postil.papers import mutations as paper_mutations
from postil.papers.cleanup import clean_up_papers
from postil.papers.present import load_papers
from postil.reading import mutations as reading_mutations
from postil.reading.rows import load_preferences, load_readings
from postil.search import background as search_background
from postil.search.semantic import background as semantic_background
from postil.sources.openalex import update_citation_counts
from postil.sources.pdfs import fetch_pdf
from postil.sources.venues import fetch_venue
from postil.sync import mutations as sync_mutations
from postil.sync.verdicts import prune_history
from postil.teams import mutations as team_mutations
from postil.teams.rows import load_members, load_statuses
from postil.zotero.job import sync_zotero

BLUEPRINTS = [
    server.blueprint,
    sessions.blueprint,
    oidc.blueprint,
    devices.blueprint,
    accounts.blueprint,
    jobs.blueprint,
    teams.blueprint,
    invitations.blueprint,
    notifications.blueprint,
    papers.blueprint,
    paper_records.blueprint,
    review.blueprint,
    sync.blueprint,
    notes.blueprint,
    files.blueprint,
    file_text.blueprint,
    lists.blueprint,
    entries.blueprint,
    list_links.blueprint,
    search.blueprint,
    semantic.blueprint,
    triage.blueprint,
    imports.blueprint,
    exports.blueprint,
    notes_folder.blueprint,
    account_export.blueprint,
    sources.blueprint,
    zotero.blueprint,
]

COMMANDS = [
    user,
    token,
    reindex,
    import_files,
    export,
    cite,
    fetch,
    backup,
    restore_command,
    move,
    doctor,
]

MUTATIONS = [
    team_mutations.create_team,
    team_mutations.rename_team,
    team_mutations.delete_team,
    team_mutations.hand_over,
    team_mutations.set_role,
    team_mutations.remove_member,
    team_mutations.share_status,
    paper_mutations.save_paper,
    paper_mutations.fill_paper,
    paper_mutations.edit_paper,
    note_mutations.create_note,
    note_mutations.edit_note,
    note_mutations.resolve_conflict,
    note_mutations.move_note,
    note_mutations.delete_note,
    note_mutations.restore_note,
    note_mutations.hide_note,
    file_mutations.share_file,
    file_mutations.unshare_file,
    move_file,
    file_mutations.delete_file,
    reading_mutations.set_status,
    reading_mutations.tag_paper,
    reading_mutations.set_nickname,
    reading_mutations.set_preference,
    list_mutations.create_list,
    list_mutations.edit_list,
    list_mutations.delete_list,
    list_mutations.restore_list,
    list_mutations.add_entries,
    list_mutations.edit_entry,
    list_mutations.remove_entries,
    list_mutations.transfer_entries,
    list_mutations.restore_entries,
    list_mutations.vote,
    sync_mutations.recover,
]

ROW_KINDS = {
    "entry": load_entries,
    "file": load_files,
    "list": load_lists,
    "member": load_members,
    "note": load_notes,
    "paper": load_papers,
    "preference": load_preferences,
    "reading": load_readings,
    "status": load_statuses,
}

# Embedding is a kind of job too. Its worker also owns the model, so it is in BACKGROUND.
JOBS = [
    import_file,
    fetch_venue,
    fetch_pdf,
    sync_zotero,
    parse_file,
    delete_content,
    emails.send_note,
    emails.send_confirmation,
    chat_posts.post_additions,
    chat_posts.post_talks,
    delete_old_previews,
    empty_bins,
    clean_up_papers,
    prune_history,
    prune_kept_replies,
    daily_backup,
    update_citation_counts,
]

# Each is a context manager that is open while the server runs.
BACKGROUND: list[Callable[[Flask], AbstractContextManager[object]]] = [
    account_background.running,
    search_background.running,
    semantic_background.running,
    partial(runner.running, kinds=JOBS),
]
