import type { Paper, ReadingStatus } from "../../model/rows";
import type { Marks } from "../text/Marked";

/** A paper as GET /search returns it. */
export interface Hit extends Paper {
  marks: { title: Marks; authors: Marks[] };
  snippet: { text: string; marks: Marks } | null;
  /** The words alone would not have found it. */
  by_meaning: boolean;
  found_by: "nickname" | "note" | null;
  mine: { status: ReadingStatus | null; lists: { id: string; name: string }[]; notes: number };
}
