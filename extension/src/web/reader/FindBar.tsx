import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, formatNumber, Notice, useDebounced, useRequest } from "../../shared/ui/base";
import type { PdfView } from "./pdf-view";
import { findText } from "./text/find";
import type { TextSource } from "./text-source";

/** Each new object brings the keyboard to the field again. */
export interface FindRequest {
  words?: string;
  /** The page to start from, which a search hit names. */
  page?: number;
}

interface Props {
  view: PdfView;
  text: TextSource;
  request: FindRequest;
  hasText: boolean;
  onClose(): void;
}

export function FindBar({ view, text, request, hasText, onClose }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(request.words ?? "");
  const [steps, setSteps] = useState(0);
  const words = useDebounced(typed.trim(), 120);
  useLayoutEffect(() => {
    if (request.words) return setTyped(request.words);
    field.current?.focus();
    field.current?.select();
  }, [request]);

  const search = async () => {
    const pdf = await text.whole();
    const matches = findText(pdf, words);
    const from = (words === request.words && request.page) || view.place.page;
    setSteps(0);
    return {
      pdf,
      matches,
      first: Math.max(
        0,
        matches.findIndex(({ page }) => page >= from),
      ),
    };
  };
  const { data, loading } = useRequest(words ? search : null, [words, request.page]);
  const total = data?.matches.length ?? 0;
  const at = total ? ((((data?.first ?? 0) + steps) % total) + total) % total : 0;
  const current = data?.matches[at];

  useEffect(() => {
    const [rect] = data && current ? text.rects(data.pdf, current) : [];
    if (rect) view.reveal(rect);
  }, [current, steps]);
  useEffect(() => {
    const near = data?.matches.filter(({ page }) => Math.abs(page - view.page.value) <= 3) ?? [];
    const rects = near.flatMap((match) => {
      const style = match === current ? "match current" : "match";
      return data ? text.rects(data.pdf, match).map((rect) => ({ ...rect, class: style })) : [];
    });
    view.paint("find", rects);
    return () => view.paint("find", []);
  }, [current, view.page.value]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter") setSteps(steps + (event.shiftKey ? -1 : 1));
    if (event.key === "Escape") onClose();
  }

  const close = <Button variant="quiet" icon="close" label="Close the search" onClick={onClose} />;
  if (!hasText) {
    return (
      <div class="reader-find row">
        <Notice>
          This PDF is a scan: its pages are pictures, with no text to search or select. You can
          highlight areas of it.
        </Notice>
        {close}
      </div>
    );
  }
  const tally = total ? `${formatNumber(at + 1)} of ${formatNumber(total)}` : "No match";
  return (
    <search class="reader-find row">
      <input
        ref={field}
        type="text"
        enterKeyHint="search"
        aria-label="Find in this PDF"
        placeholder="Find in this PDF"
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span class="muted small" role="status">
        {loading ? "Searching…" : data && tally}
      </span>
      <Button
        variant="quiet"
        icon="arrow-up"
        label="Previous match"
        disabled={!total}
        onClick={() => setSteps(steps - 1)}
      />
      <Button
        variant="quiet"
        icon="arrow-down"
        label="Next match"
        disabled={!total}
        onClick={() => setSteps(steps + 1)}
      />
      {close}
    </search>
  );
}
