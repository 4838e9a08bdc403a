import { positionsBetween } from "../../shared/model/changes";
import type { Change } from "../../shared/model/mutations";
import type { Entry } from "../../shared/model/rows";

type Placed = Pick<Entry, "list_id" | "paper_id" | "position">;

/** The changes that put `moving`, in their present order, into a gap among the `shown` entries.
 * Gap n lies above shown[n]. `all` is the whole list, of which a filter may hide some. */
export function moveToGap(all: Placed[], shown: Placed[], moving: Placed[], gap: number): Change[] {
  const movingIds = new Set(moving.map(({ paper_id }) => paper_id));
  const stays = ({ paper_id }: Placed) => !movingIds.has(paper_id);
  const staying = all.filter(stays);
  const indexOf = (entry: Placed) => staying.findIndex((one) => one.paper_id === entry.paper_id);
  const above = shown.slice(0, Math.max(gap, 0)).findLast(stays);
  const below = shown.slice(Math.max(gap, 0)).find(stays);
  if (!above && !below) return [];
  const start = above ? indexOf(above) + 1 : indexOf(below as Placed);

  // Two devices can give two entries one key. No key lies between those, so the later ones move too.
  const low = staying[start - 1]?.position ?? null;
  let end = start;
  while (staying[end]?.position === low) end++;
  const placed = [...moving, ...staying.slice(start, end)];

  const order = [...staying.slice(0, start), ...moving, ...staying.slice(start)];
  if (order.every((entry, at) => entry.paper_id === all[at]?.paper_id)) return [];
  const positions = positionsBetween(low, staying[end]?.position ?? null, placed.length);
  return placed.map(({ list_id, paper_id }, at) => ({
    name: "entry.edit",
    args: { list_id, paper_id, position: positions[at] },
  }));
}
