/** The words in changes that have not reached the server. */

import type { Unsent } from "../model/client";
import { draftText, type StoredDraft } from "../model/drafts";
import type { Change } from "../model/mutations";
import type { Note, Quote } from "../model/rows";
import type { Outgoing } from "./protocol";
import type { Queued } from "./stored-format";

interface Written {
  name?: string;
  description?: string;
  remark?: string;
  body?: string;
  quote?: Quote | null;
  conflicts?: { body: string }[];
  tags?: string[];
  add_tags?: string[];
  claim?: { title: string | null; url: string | null };
}

function render(written: Written): string {
  const { name, description, remark, body, quote, conflicts = [], claim } = written;
  const tags = (written.tags ?? written.add_tags ?? []).map((tag) => `#${tag}`).join(" ");
  const parts = [claim?.title, claim?.url, name, description, remark];
  parts.push(
    quote?.exact.replace(/^/gm, "> "),
    body,
    ...conflicts.map((other) => other.body),
    tags,
  );
  return parts.filter(Boolean).join("\n\n");
}

/** What its author typed, as Markdown. Empty for a change such as a vote. */
export function textOf(change: Outgoing): string {
  if (change.name === "note.delete" || change.name === "paper.fill") return "";
  if (change.name === "paper.edit") {
    const text = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
    const changes = Object.entries(change.args.changes ?? {});
    return changes.map(([name, value]) => `- ${name}: ${text(value)}`).join("\n");
  }
  if (change.name === "entry.restore") return change.args.entries.map(render).join("\n\n").trim();
  if (change.name !== "sync.recover") return render(change.args as Written);
  const { kind, row } = change.args;
  return row && ["note", "list", "entry"].includes(kind) ? render(row as Written) : "";
}

export function unsentOf({ mutation, refusal, papers, at }: Queued): Unsent {
  const { id, ...change } = mutation;
  const recovery = mutation.name === "sync.recover" ? mutation.args : undefined;
  return {
    id,
    change: change as Change,
    subject: recovery?.kind ?? mutation.name.split(".")[0] ?? "",
    paper: recovery?.paper ?? (papers.length === 1 ? papers[0] : null) ?? null,
    at,
    reason: refusal?.message ?? "",
    text: textOf(mutation),
  };
}

const section = (title: string | null | undefined, ...parts: (string | undefined)[]) =>
  [`## ${(title ?? "Untitled").replace(/\s+/g, " ")}`, ...parts].filter(Boolean).join("\n\n");

export function exportOutbox(outbox: readonly Queued[], drafts: StoredDraft[]): string {
  const sections = outbox
    .filter(({ stage, mutation }) => stage !== "accepted" && mutation.name !== "paper.save")
    .map(({ mutation, papers, at, refusal }) => {
      const text = textOf(mutation);
      const about = `*${mutation.name}, ${at}${refusal ? `. Refused: ${refusal.message}` : ""}*`;
      const titles = papers.map((paper) => paper.title ?? paper.url ?? paper.id);
      const listed = titles.length > 1 ? titles.map((title) => `- ${title}`).join("\n") : "";
      return section(titles.length === 1 ? titles[0] : "Change", about, listed, text);
    });
  const typed = drafts.map(({ draft }) => section(draft.paper?.title, "*Draft*", draftText(draft)));
  return `${["# Not sent to Postil", ...sections, ...typed].join("\n\n")}\n`;
}

export function exportNotes(notes: Note[], titleOf: (note: Note) => string | null): string {
  const sections = notes.map((note) => section(titleOf(note), render(note)));
  return `${["# All your notes on this device", ...sections].join("\n\n")}\n`;
}
