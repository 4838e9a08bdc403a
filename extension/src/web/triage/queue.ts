/** The papers of a share, and which of them the reader has seen. Progress goes by paper, not by
 * position, so the results may grow, shrink or change their order. */

export type Mark = "seen" | "skipped";
export type Marks = ReadonlyMap<string, Mark>;

export interface Queue {
  /** Those with a mark come first. */
  papers: string[];
  marks: Marks;
  /** The paper on the screen, or null after the last. */
  at: string | null;
  /** The reader is going through the skipped papers. */
  reviewing: boolean;
}

/** Papers that have left the results stay if the reader has met them. */
export function withShare(queue: Omit<Queue, "papers">, share: string[]): Queue {
  const { marks, at } = queue;
  const inShare = new Set(share);
  const met = [
    ...[...marks.keys()].filter((id) => !inShare.has(id)),
    ...share.filter((id) => marks.has(id)),
    ...(at === null ? [] : [at]),
  ];
  const filled = { ...queue, papers: [...new Set([...met, ...share])] };
  return at === null ? toUnseen(filled) : filled;
}

export function indexOf({ papers, at }: Queue): number {
  return at === null ? papers.length : papers.indexOf(at);
}

export function skippedIn({ papers, marks }: Queue): string[] {
  return papers.filter((id) => marks.get(id) === "skipped");
}

export function toUnseen(queue: Queue): Queue {
  return { ...queue, at: queue.papers[queue.marks.size] ?? null, reviewing: false };
}

export function toSkipped(queue: Queue): Queue {
  const [first] = skippedIn(queue);
  return first ? { ...queue, at: first, reviewing: true } : queue;
}

export function toPaper(queue: Queue, id: string): Queue {
  return queue.papers.includes(id) ? { ...queue, at: id } : queue;
}

export function toPrevious(queue: Queue): Queue {
  return { ...queue, at: queue.papers[indexOf(queue) - 1] ?? queue.at, reviewing: false };
}

/** Marks the paper on the screen, and moves on. After the last skipped paper comes the first
 * unseen one. */
export function decide(queue: Queue, mark: Mark): Queue {
  if (queue.at === null) return queue;
  const marked = { ...queue, marks: new Map(queue.marks).set(queue.at, mark) };
  const later = queue.papers.slice(indexOf(queue) + 1);
  if (!queue.reviewing) return { ...marked, at: later[0] ?? null };
  const next = later.find((id) => queue.marks.get(id) === "skipped");
  return next ? { ...marked, at: next } : toUnseen(marked);
}
