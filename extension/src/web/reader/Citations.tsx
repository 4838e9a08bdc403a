/** Shows the cited paper when a citation is pointed at, tapped or reached by the keyboard. */

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { ReferenceList } from "../../shared/citations";
import type { FileView } from "../../shared/model/client";
import type { PageRect } from "../../shared/model/rows";
import { toastError, useDebounced, useRequest } from "../../shared/ui/base";
import { type FileReference, useReferences } from "../files/references";
import { useShortcuts } from "../shortcuts";
import { CitedPaper } from "./CitedPaper";
import { Floating } from "./Floating";
import type { PdfView } from "./pdf-view";
import { citationsOf } from "./text/citations";
import { findText } from "./text/find";
import { contains } from "./text/rects";
import type { TextSource } from "./text-source";

const OPEN_MS = 250;
const CLOSE_MS = 350;
/** In points: one digit is a small thing to aim at. */
const MARGIN = 1.5;
/** In characters: enough to tell an entry of the reference list from the others. */
const ENTRY_START = 100;

/** A citation that runs over two lines is two of these. */
interface CitationRect extends PageRect {
  entries: number[];
}

interface Props {
  view: PdfView;
  text: TextSource;
  file: FileView;
}

function useCitationRects({ view, text }: Props, references?: FileReference[]): CitationRect[] {
  const list = useMemo(
    () =>
      references?.length &&
      new ReferenceList(references.map(({ text, label }) => ({ text, label: label ?? undefined }))),
    [references],
  );
  const page = useDebounced(view.page.value, OPEN_MS);
  const pdf = useRequest(list ? () => text.around(page) : null, [page]).data;
  return useMemo(() => {
    if (!list || !pdf) return [];
    return citationsOf(pdf, list).flatMap(({ entries, ...span }) =>
      text.rects(pdf, span).map(({ page, box: [left, bottom, right, top] }): CitationRect => {
        return { page, entries, box: [left - MARGIN, bottom, right + MARGIN, top] };
      }),
    );
  }, [list, pdf]);
}

export function Citations(props: Props) {
  const { view } = props;
  const references = useReferences(props.file, true);
  const rects = useCitationRects(props, references);
  const [shown, setShown] = useState<CitationRect | null>(null);
  // A card that was clicked for, or clicked in, stays until it is dismissed.
  const state = useRef({ timer: 0, pinned: false, over: null as CitationRect | null }).current;
  const mouse = useRef<PointerEvent | null>(null);

  function show(rect: CitationRect | null, delay = 0) {
    clearTimeout(state.timer);
    state.timer = window.setTimeout(() => setShown(rect), delay);
  }
  function pin(rect: CitationRect | null) {
    state.pinned = rect !== null;
    show(rect);
  }
  async function goToEntry({ page, text: entry }: FileReference) {
    pin(null);
    const pdf = await props.text.around(page);
    const found = findText(pdf, entry.slice(0, ENTRY_START)).find((one) => one.page === page);
    const rects = found ? props.text.rects(pdf, found) : [];
    view.rememberPlace();
    if (rects[0]) view.reveal(rects[0]);
    else view.goTo({ page, down: 0 });
    view.paint(
      "entry",
      rects.map((rect) => ({ ...rect, class: "citation" })),
    );
  }

  useEffect(() => {
    const listening = new AbortController();
    const on = <K extends keyof HTMLElementEventMap>(
      type: K,
      handle: (event: HTMLElementEventMap[K]) => void,
    ) => view.container.addEventListener(type, handle, { capture: true, signal: listening.signal });
    function citationAt(clientX: number, clientY: number): CitationRect | null {
      const point = view.pointAt(clientX, clientY);
      return (
        rects.find(({ page, box }) => page === point?.page && contains(box, point.x, point.y)) ??
        null
      );
    }
    function hover(rect: CitationRect | null) {
      if (rect === state.over) return;
      state.over = rect;
      view.container.classList.toggle("on-citation", rect !== null);
      if (!state.pinned) show(rect, rect ? OPEN_MS : CLOSE_MS);
    }
    function follow(event: PointerEvent | null) {
      mouse.current = event;
      hover(event && !event.buttons ? citationAt(event.clientX, event.clientY) : null);
    }
    // The mouse may have come to rest on a citation before the citations were known.
    follow(mouse.current);
    on("pointermove", (event) => event.pointerType === "mouse" && follow(event));
    on("pointerleave", ({ target }) => target === view.container && follow(null));
    on("click", (event) => {
      const rect = getSelection()?.isCollapsed ? citationAt(event.clientX, event.clientY) : null;
      pin(rect);
      view.paint("entry", []);
      if (!rect) return;
      // The PDF's own link would jump to the list of references.
      event.preventDefault();
      event.stopPropagation();
    });
    on("focusin", ({ target }) => {
      if (!(target instanceof HTMLAnchorElement && target.matches(":focus-visible"))) return;
      const { x, y, width, height } = target.getBoundingClientRect();
      pin(citationAt(x + width / 2, y + height / 2));
    });
    return () => listening.abort();
  }, [rects]);
  useEffect(() => view.paint("citation", shown ? [{ ...shown, class: "citation" }] : []), [shown]);
  useShortcuts({ Escape: shown !== null && (() => pin(null)) });

  if (!shown) return null;
  return (
    <Floating
      view={view}
      beside={() => view.onScreen(shown)}
      class="citation-card"
      role="dialog"
      aria-label="Cited paper"
      onPointerEnter={() => clearTimeout(state.timer)}
      onPointerLeave={() => state.pinned || show(null, CLOSE_MS)}
      onPointerDown={() => pin(shown)}
    >
      {shown.entries
        .flatMap((entry) => references?.[entry] ?? [])
        .map((reference) => (
          <CitedPaper
            key={reference.text}
            reference={reference}
            onGoToEntry={() => goToEntry(reference).catch(toastError)}
          />
        ))}
    </Floating>
  );
}
