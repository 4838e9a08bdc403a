import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

const OVERSCAN_PX = 500;

/** Measured heights outlive the list, so that going back lands on the same row. */
const heightsByLabel = new Map<string, Map<string, number>>();

interface VirtualListProps<T> {
  label: string;
  items: T[];
  itemKey(item: T): string;
  /** A typical row's height in pixels. Rows are measured once they are shown. */
  estimate: number;
  /** Whenever this index changes, its row is scrolled into view. */
  reveal?: number;
  children(item: T, index: number): ComponentChildren;
}

/** Mounts only the rows near the viewport. It scrolls with whatever holds it. */
export function VirtualList<T>(props: VirtualListProps<T>) {
  const { label, items, itemKey, estimate, reveal = -1, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  const heights = heightsByLabel.get(label) ?? new Map<string, number>();
  heightsByLabel.set(label, heights);
  const [measurements, setMeasurements] = useState(0);
  const [[first, last], setRange] = useState<[number, number]>([0, 0]);

  const keys = useMemo(() => items.map(itemKey), [items]);
  const tops = useMemo(() => {
    const sums = new Float64Array(keys.length + 1);
    keys.forEach((key, index) => {
      sums[index + 1] = (sums[index] as number) + (heights.get(key) ?? estimate);
    });
    return sums;
  }, [keys, heights, measurements]);
  const topOf = (index: number) => tops[Math.min(index, keys.length)] as number;

  const sizes = useMemo(
    () =>
      new ResizeObserver((entries) => {
        let changed = false;
        for (const { target, contentRect } of entries) {
          const key = (target as HTMLElement).dataset.key as string;
          if (!contentRect.height || contentRect.height === heights.get(key)) continue;
          heights.set(key, contentRect.height);
          changed = true;
        }
        // Rendering new rows inside this callback would count as a resize loop.
        if (changed) requestAnimationFrame(() => setMeasurements((done) => done + 1));
      }),
    [heights],
  );

  useLayoutEffect(() => {
    function follow() {
      const scrolled = -(frame.current as HTMLElement).getBoundingClientRect().top;
      const from = rowAt(tops, scrolled - OVERSCAN_PX);
      const to = rowAt(tops, scrolled + innerHeight + OVERSCAN_PX) + 1;
      setRange((old) => (old[0] === from && old[1] === to ? old : [from, to]));
    }
    const listening = new AbortController();
    const options = { capture: true, passive: true, signal: listening.signal };
    addEventListener("scroll", follow, options);
    addEventListener("resize", follow, options);
    follow();
    return () => listening.abort();
  }, [tops]);

  const revealed = useRef(-1);
  useLayoutEffect(() => {
    if (reveal === revealed.current || reveal >= items.length) return;
    const row = frame.current?.querySelector(`[aria-posinset="${reveal + 1}"]`);
    if (reveal >= 0 && !row) return setRange([reveal, reveal + 1]);
    row?.scrollIntoView({ block: "nearest" });
    revealed.current = reveal;
  });

  return (
    <div ref={frame}>
      <div class="virtual-spacer" style={{ height: `${topOf(first)}px` }} />
      <ul class="plain-list" aria-label={label}>
        {items.slice(first, last).map((item, offset) => (
          <Row
            key={keys[first + offset]}
            id={keys[first + offset] as string}
            item={item}
            index={first + offset}
            total={items.length}
            sizes={sizes}
            draw={children}
          />
        ))}
      </ul>
      <div class="virtual-spacer" style={{ height: `${topOf(keys.length) - topOf(last)}px` }} />
    </div>
  );
}

interface RowProps<T> {
  id: string;
  item: T;
  index: number;
  total: number;
  sizes: ResizeObserver;
  draw(item: T, index: number): ComponentChildren;
}

function Row<T>({ id, item, index, total, sizes, draw }: RowProps<T>) {
  const element = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const row = element.current as HTMLElement;
    sizes.observe(row);
    return () => sizes.unobserve(row);
  }, [sizes]);
  // Scrolling leaves these unchanged, so rows that stay are not drawn again.
  const content = useMemo(() => draw(item, index), [draw, item, index]);
  return (
    <li
      ref={element}
      class="virtual-row"
      data-key={id}
      aria-posinset={index + 1}
      aria-setsize={total}
    >
      {content}
    </li>
  );
}

/** The last row that starts at or above `offset`, or the first row. */
function rowAt(tops: Float64Array, offset: number): number {
  let low = 0;
  let high = tops.length - 2;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((tops[middle] as number) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
