from collections.abc import Iterable, Sequence
from typing import Any

from postil.models.papers import DuplicateCandidate, Merge
from postil.papers.drafts import appearances_of, papers_by_id
from postil.papers.present import present_papers
from postil.papers.version import Version, by_authority, combine


def _presented(paper_ids: Iterable[str]) -> dict[str, dict[str, Any]]:
    return {paper["id"]: paper for paper in present_papers([*papers_by_id(paper_ids).values()])}


def present_candidates(doubts: Sequence[DuplicateCandidate]) -> list[dict[str, Any]]:
    papers = _presented(
        {id_ for candidate in doubts for id_ in (candidate.paper_id, candidate.other_id)}
    )
    return [
        {"id": one.id, "papers": [papers[one.paper_id], papers[one.other_id]], "reason": one.reason}
        for one in doubts
    ]


def present_merges(merges: Sequence[Merge]) -> list[dict[str, Any]]:
    papers = _presented({merge.paper_id for merge in merges})
    versions = appearances_of(list(papers))
    presented = []
    for merge in merges:
        parts = [one for one in versions[merge.paper_id] if one.id in merge.appearance_ids]
        merged = combine(by_authority(parts)) if parts else Version()
        presented.append(
            {
                "id": merge.id,
                "kept": papers[merge.paper_id],
                "merged": {
                    name: getattr(merged, name) for name in ("title", "authors", "venue", "year")
                }
                | {"id": merge.merged_id},
                "reason": merge.reason,
                "created_at": merge.created_at,
            }
        )
    return presented
