/** The device's drafts, each with its place as that is now. */

import type { Draft, DraftPlace, StoredDraft } from "../model/drafts";
import type { Paper } from "../model/rows";
import type { Replica } from "./replica";
import { compare, type Tables } from "./tables";

interface Located {
  place: DraftPlace;
  orphaned: boolean;
  paperId?: string;
}

function locate(id: string, draft: Draft, tables: Tables): Located {
  const place = id.split("#")[0] as DraftPlace;
  const [kind, first = "", second = ""] = place.split(":");
  const note = tables.notes.get(first);
  const listIsLive = tables.lists.get(first)?.deleted_at === null;
  switch (kind) {
    case "note-edit":
      return { place, orphaned: note?.deleted_at !== null, paperId: note?.paper_id };
    case "note-reply": {
      const answerable = note?.deleted_at === null && note.space_id === draft.space_id;
      return { place, orphaned: !answerable, paperId: note?.paper_id };
    }
    case "remark": {
      const entryId = tables.entryId(first, second);
      const orphaned = !listIsLive || !tables.entries.has(entryId);
      return { place: `remark:${entryId}` as DraftPlace, orphaned, paperId: second };
    }
    case "paste":
      return { place, orphaned: !listIsLive };
    case "description":
      return { place, orphaned: !listIsLive && !tables.spaces.has(first) };
    default: {
      const paperId = tables.paperId(first);
      return { place: `${kind}:${paperId}` as DraftPlace, orphaned: false, paperId };
    }
  }
}

export class Drafts {
  private loaded: Promise<[string, Draft][]> | undefined;
  /** An editor can outlast its place, and the device's copy of the paper with it. */
  private readonly papers = new Map<DraftPlace, Paper>();

  constructor(private readonly replica: Replica) {}

  async all(tables: Tables): Promise<StoredDraft[]> {
    this.loaded ??= this.replica.loadDrafts();
    const stored = await this.loaded.catch((error) => {
      this.forget();
      throw error;
    });
    return stored
      .map(([id, draft]) => this.view(id, draft, tables))
      .sort((a, b) => compare(b.draft.saved_at ?? "", a.draft.saved_at ?? ""));
  }

  save(id: string, draft: Draft | null, tables: Tables): Promise<void> {
    this.forget();
    const saved_at = new Date().toISOString();
    return this.replica.saveDraft(id, draft && { ...this.view(id, draft, tables).draft, saved_at });
  }

  forget(): void {
    this.loaded = undefined;
  }

  private view(id: string, draft: Draft, tables: Tables): StoredDraft {
    const { place, orphaned, paperId = draft.paper?.id } = locate(id, draft, tables);
    const paper = tables.paper(paperId ?? "") ?? draft.paper ?? this.papers.get(place) ?? null;
    if (paper) this.papers.set(place, paper);
    return { id, place, orphaned, draft: { ...draft, paper } };
  }
}
