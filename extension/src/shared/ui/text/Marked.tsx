import "./text.css";
import type { ComponentChild } from "preact";

/** Spans that a search matched, in order, as UTF-16 offsets into the raw text. */
export type Marks = readonly (readonly [number, number])[];

interface Props {
  text: string;
  marks?: Marks;
  /** Where `text` begins in the raw text. */
  offset?: number;
}

export function Marked({ text, marks = [], offset = 0 }: Props) {
  const parts: ComponentChild[] = [];
  let done = 0;
  for (const [start, end] of marks) {
    const from = Math.max(start - offset, done);
    const to = Math.min(end - offset, text.length);
    if (to <= from) continue;
    parts.push(text.slice(done, from), <mark>{text.slice(from, to)}</mark>);
    done = to;
  }
  return <>{[...parts, text.slice(done)]}</>;
}
