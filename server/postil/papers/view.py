"""A paper as a space or an account sees it. Pure: docs/editing.md states the same rules.

The client's store/paper-view.ts joins the rows of an account's spaces as `view_of` does.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from postil.papers.edits import Edit, apply_edit
from postil.papers.space_records import SpaceDraft
from postil.papers.version import Version, by_authority, combine, publications

_OF_ONE_PUBLICATION = {"doi": "DOI", "pmid": "PMID"}


class View(NamedTuple):
    versions: list[Version]  # best first, and without edits
    original: Version
    edit: Edit
    shown: Version
    rank: int = 0  # of an account's spaces, the one with the highest gives its text
    refreshed: bool = False

    @property
    def publications(self) -> list[Version]:
        """The one that is cited comes first."""
        if len(self.versions) < 2:
            return [self.shown]
        first, *others = publications(self.versions)
        return [apply_edit(first, self.edit), *others]

    def cited_identifiers(self, edit: Edit | None = None) -> list[str]:
        """With `edit`, or else its own. A citation takes no DOI from another publication, and a
        publisher's before a preprint server's."""
        edit = self.edit if edit is None else edit
        shown = self.shown if edit is self.edit else apply_edit(self.original, edit)
        cited = publications(self.versions) if len(self.versions) > 1 else self.versions
        own = cited[0].identifiers if cited else []

        def is_cited(identifier: str) -> bool:
            variable = _OF_ONE_PUBLICATION.get(identifier.partition(":")[0])
            return not variable or variable in edit or identifier in own

        publishers = shown.dois
        return sorted(filter(is_cited, shown.identifiers), key=lambda one: one not in publishers)


def _ahead_of(first: list[Version], second: list[Version]) -> list[Version]:
    """Both are best first. The second lead only with a title, or if the first are preprints."""
    if first and second and not first[0].corrected:
        a, b = first[0], second[0]
        if (a.is_preprint and b.is_published) or (b.title and not a.title):
            return [*second, *first]
    return [*first, *second]


def _unedited(common: list[Version], record: SpaceDraft | None) -> View:
    versions, source = by_authority(common), 0
    if record:
        versions = _ahead_of(by_authority(record.fetched), versions)
        versions = _ahead_of(versions, by_authority(record.versions))
        versions = _ahead_of(versions, record.copied)
        versions = _ahead_of(versions, by_authority(record.merged))
        source = 2 if record.fetched else 1 if record.versions else 0
    whole = versions[0] if len(versions) == 1 else combine(versions or [Version()])
    if record and record.citation_key:
        whole = replace(whole, citation_key=record.citation_key)
    rank = 16 * bool(whole.title) + 8 * bool(whole.authors) + 4 * whole.is_published + source
    return View(versions, whole, {}, whole, rank, bool(record and record.fetched))


def view_of(common: list[Version], records: Sequence[SpaceDraft | None] = ()) -> View:
    """`records` are those of the viewer's spaces, the personal one first, which wins a tie."""
    if not records:
        return _unedited(common, None)
    views = [_unedited(common, record) for record in records]
    view = max(views, key=lambda one: one.rank)
    original = view.original
    if len(views) > 1:
        original = replace(
            original,
            identifiers=sorted({one for each in views for one in each.original.identifiers}),
            citation_key=views[0].original.citation_key or original.citation_key,
        )
    edit: Edit = {}
    for record in reversed(records):
        edit |= record.edit if record else {}
    return view._replace(original=original, edit=edit, shown=apply_edit(original, edit))
