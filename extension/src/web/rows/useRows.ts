import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Paper } from "../../shared/model/rows";
import { place } from "../router";
import { useShortcuts } from "../shortcuts";

const TOOLBAR_PX = 64;

/** The cursor of each view, so that coming back from a paper finds it in place. */
const lastCursors = new Map<string, string>();

export interface Rows<T> {
  items: T[];
  current: T | undefined;
  /** The row to scroll to and focus, or -1 while the pointer is in charge. */
  focused: number;
  selected: T[];
  /** What a command acts on: the selection, or else the row at the cursor. */
  targets: T[];
  isSelected(id: string): boolean;
  isOpen(id: string): boolean;
  point(id: string): void;
  focus(index: number): void;
  /** With `extend`, takes in all rows from the last one selected to this one. */
  toggleSelected(id: string, extend?: boolean): void;
  toggleOpen(id: string): void;
  selectAll(): void;
  selectNone(): void;
}

function toggled(ids: Set<string>, id: string): Set<string> {
  const next = new Set(ids);
  if (!next.delete(id)) next.add(id);
  return next;
}

/** After scrolling by hand, the keys carry on from what is on the screen. */
function visibleRows(): number[] {
  return [...document.querySelectorAll(".virtual-row")]
    .filter((row) => {
      const { top, bottom } = row.getBoundingClientRect();
      return bottom > TOOLBAR_PX && top < innerHeight;
    })
    .map((row) => Number(row.getAttribute("aria-posinset")) - 1);
}

/** The cursor, selection and open abstracts of some rows of papers, with their keys.
 * All three go by paper, so they hold still when a teammate reorders the rows. */
export function useRows<T extends { paper: Paper }>(items: T[]): Rows<T> {
  const view = place.peek().path;
  const [cursor, setCursor] = useState({ id: lastCursors.get(view), byKey: false });
  const [selection, setSelection] = useState(new Set<string>());
  const [open, setOpen] = useState(new Set<string>());
  const ids = useMemo(() => items.map(({ paper }) => paper.id), [items]);
  const at = cursor.id === undefined ? -1 : ids.indexOf(cursor.id);
  const current = items[at];
  const selected = useMemo(
    () => (selection.size ? items.filter(({ paper }) => selection.has(paper.id)) : []),
    [items, selection],
  );

  const [last] = useState({ at });
  useLayoutEffect(() => {
    if (cursor.id) lastCursors.set(view, cursor.id);
    // The row under the keyboard has gone, so the one that took its place gets the cursor.
    const orphaned = at < 0 && cursor.byKey && document.activeElement === document.body;
    if (orphaned) rows.focus(last.at);
    else last.at = at;
  }, [at, cursor]);

  const rows: Rows<T> = {
    items,
    current,
    focused: cursor.byKey ? at : -1,
    selected,
    targets: selected.length || !current ? selected : [current],
    isSelected: (id) => selection.has(id),
    isOpen: (id) => open.has(id),
    point: (id) => setCursor({ id, byKey: false }),
    focus(index) {
      const id = ids[Math.max(0, Math.min(index, ids.length - 1))];
      if (id) setCursor({ id, byKey: true });
    },
    toggleSelected(id, extend) {
      const to = ids.indexOf(id);
      const from = ids.indexOf([...selection].at(-1) ?? id);
      const span = ids.slice(Math.min(from, to), Math.max(from, to) + 1);
      setSelection(extend ? new Set([...selection, ...span]) : toggled(selection, id));
    },
    toggleOpen: (id) => setOpen(toggled(open, id)),
    selectAll: () => setSelection(new Set(ids)),
    selectNone: () => setSelection(new Set()),
  };

  function moveBy(by: number) {
    const visible = visibleRows();
    rows.focus(visible.includes(at) ? at + by : (visible[0] ?? 0));
  }
  const next = () => moveBy(1);
  const previous = () => moveBy(-1);
  useShortcuts({
    j: next,
    k: previous,
    // Until a row has the keyboard, these scroll the page as they do anywhere.
    ArrowDown: rows.focused >= 0 && next,
    ArrowUp: rows.focused >= 0 && previous,
    " ": rows.focused >= 0 && current && (() => rows.toggleOpen(current.paper.id)),
    x: current && (() => rows.toggleSelected(current.paper.id)),
    X: rows.selectAll,
    Escape: selected.length > 0 && rows.selectNone,
  });
  return rows;
}
