"""Everything that the server is made of. A new route, command, mutation, kind of synced row
or job is added to a list here."""

from postil.accounts import background as account_background
from postil.admin import bins
from postil.api.routes import (
    account_export,
    accounts,
    devices,
    entries,
    exports,
    imports,
    invitations,
    list_links,
    lists,
    notes,
    oidc,
    papers,
    review,
    search,
    semantic,
    server,
    sessions,
    sources,
    sync,
    teams,
)
from postil.commands.accounts import token, user
from postil.commands.fetch import fetch
from postil.commands.imports import import_files
from postil.commands.operations import backup, doctor, move, restore_command
from postil.commands.reindex import reindex
from postil.imports import background as import_background
from postil.lists import mutations as list_mutations
from postil.lists.present import load_entries, load_lists
from postil.notes import mutations as note_mutations
from postil.notes.present import load_notes
from postil.operations import background as operations_background
from postil.papers import background as paper_background
from postil.papers import mutations as paper_mutations
from postil.papers.present import load_papers
from postil.reading import mutations as reading_mutations
from postil.reading.rows import load_preferences, load_readings
from postil.search import background as search_background
from postil.search.semantic import background as semantic_background
from postil.sync import mutations as sync_mutations
from postil.teams import mutations as team_mutations
from postil.teams.rows import load_members, load_statuses

BLUEPRINTS = [
    server.blueprint,
    sessions.blueprint,
    oidc.blueprint,
    devices.blueprint,
    accounts.blueprint,
    teams.blueprint,
    invitations.blueprint,
    papers.blueprint,
    review.blueprint,
    sync.blueprint,
    notes.blueprint,
    lists.blueprint,
    entries.blueprint,
    list_links.blueprint,
    search.blueprint,
    semantic.blueprint,
    imports.blueprint,
    exports.blueprint,
    account_export.blueprint,
    sources.blueprint,
]

COMMANDS = [user, token, reindex, import_files, fetch, backup, restore_command, move, doctor]

MUTATIONS = [
    team_mutations.create_team,
    team_mutations.rename_team,
    team_mutations.delete_team,
    team_mutations.hand_over,
    team_mutations.set_role,
    team_mutations.remove_member,
    team_mutations.share_status,
    paper_mutations.save_paper,
    note_mutations.create_note,
    note_mutations.edit_note,
    note_mutations.resolve_conflict,
    note_mutations.move_note,
    note_mutations.delete_note,
    note_mutations.restore_note,
    note_mutations.hide_note,
    reading_mutations.set_status,
    reading_mutations.tag_paper,
    reading_mutations.set_preference,
    list_mutations.create_list,
    list_mutations.edit_list,
    list_mutations.delete_list,
    list_mutations.restore_list,
    list_mutations.add_entries,
    list_mutations.edit_entry,
    list_mutations.remove_entries,
    list_mutations.transfer_entries,
    list_mutations.vote,
    sync_mutations.recover,
]

ROW_KINDS = {
    "entry": load_entries,
    "list": load_lists,
    "member": load_members,
    "note": load_notes,
    "paper": load_papers,
    "preference": load_preferences,
    "reading": load_readings,
    "status": load_statuses,
}

# Each is a context manager that is open while the server runs.
BACKGROUND = [
    account_background.running,
    paper_background.running,
    bins.running,
    search_background.running,
    semantic_background.running,
    import_background.running,
    operations_background.running,
]
