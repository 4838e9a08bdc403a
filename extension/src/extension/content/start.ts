/** Puts the content script's parts together. Those that most visits never need load on demand. */

import type { PageCommand, PageCommands } from "../platform/page-messages";
import { isOurs, onUser } from "./elements";
import type { Highlighter } from "./highlighter";
import { HostPage } from "./host-page";
import { CITATION_MARKUP, listedAt, selectedRange } from "./pointing";
import { showSavedLabels } from "./saved-labels";
import { watchPage } from "./watch";

const TOUCH_SETTLE_MS = 200;

const load = (name: string) => import(chrome.runtime.getURL(`on-demand/${name}.js`));
const controls = (): Promise<typeof import("./controls")> => load("controls");
const references = (): Promise<typeof import("./references")> => load("references");

let highlighter: Highlighter | undefined;

const page: HostPage = new HostPage({
  async draw(saved) {
    showSavedLabels(saved, async (pagePaper) => (await controls()).openNotes(page, pagePaper));
    if (saved.some(({ savedState }) => savedState.highlights.length)) await loadHighlighter();
    await highlighter?.paint(saved);
  },
  paintedOn: (pagePaper) => highlighter?.paintedOn(pagePaper) ?? [],
});

async function loadHighlighter(): Promise<Highlighter> {
  const bundle: typeof import("./highlighter") = await load("highlighter");
  highlighter ??= new bundle.Highlighter(page);
  return highlighter;
}

async function offerToolbar(): Promise<void> {
  if (!selectedRange()) return;
  await page.update();
  if (page.isOn && page.papers.length) (highlighter ?? (await loadHighlighter())).toolbar.offer();
}

async function runCommand({
  type,
  args,
}: PageCommand): Promise<PageCommands[typeof type]["result"]> {
  switch (type) {
    case "tab.describe":
      await page.update();
      return page.report();
    case "tab.mentioned":
      await page.update();
      return (await references()).mentionedPapers(page.papers);
    case "tab.reveal":
      await page.update();
      return highlighter?.reveal(args.note) ?? false;
    case "tab.highlight":
      await page.update();
      return (await loadHighlighter()).toolbar.highlightSelection(args.write);
    case "tab.audience":
      highlighter?.toolbar.setShared(args.shared);
      break;
    case "tab.hold_keys":
      if (!/html|^text\/plain/.test(document.contentType)) return false;
      (await loadHighlighter()).typeAhead.hold(selectedRange());
      return true;
    case "tab.take_typed":
      return highlighter?.typeAhead.take() ?? null;
    case "tab.selection":
      return (await loadHighlighter()).selectedQuote();
    case "tab.cited":
      return (await references()).selectedCitation();
    case "tab.refresh":
      page.invalidate("library");
      break;
    case "tab.open_frame": {
      highlighter?.toolbar.hide();
      const near =
        args.mode === "file" ? null : (highlighter?.typeAhead.selection ?? selectedRange());
      (await controls()).openFrame(args.url, near, args.mode);
      break;
    }
    case "tab.resize_frame":
      (await controls()).resizeFrame(args.height);
      break;
    case "tab.close_frame":
      (await controls()).closeFrame();
      break;
    case "tab.toast":
      highlighter?.typeAhead.release();
      (await controls()).toast(args.text);
  }
  return null;
}

function followSelection(): void {
  // A click inside a selection clears it only after the button is up.
  onUser(
    document,
    "pointerup",
    (event) => isOurs(event) || event.button || setTimeout(offerToolbar),
  );
  // A finger selects by a long press and by handles, and the page never hears it let go.
  let touched = false;
  let settling: number | undefined;
  onUser(document, "pointerdown", ({ pointerType }) => {
    touched = pointerType !== "mouse";
  });
  onUser(document, "selectionchange", () => {
    clearTimeout(settling);
    if (touched) settling = window.setTimeout(offerToolbar, TOUCH_SETTLE_MS);
  });
  onUser(document, "keyup", (event) => isOurs(event) || (event.key === "Shift" && offerToolbar()));
}

/** Loads a part at the first event that needs it. The part gets the latest such event. */
function startOnPointing<Part>(
  isNeeded: (event: Event) => unknown,
  loadPart: () => Promise<Part>,
  startPart: (part: Part, latest: Event) => void,
): void {
  let latest: Event | undefined;
  function listen(event: Event): void {
    if (!page.isOn || !(latest || isNeeded(event))) return;
    if (!latest) loadPart().then((part) => startPart(part, latest as Event), console.debug);
    latest = event;
  }
  for (const type of ["pointermove", "pointerdown", "focusin"] as const) {
    onUser(document, type, listen);
  }
}

export function start(): void {
  chrome.runtime.onMessage.addListener((command: PageCommand, _sender, reply) => {
    if (!command.type?.startsWith("tab.")) return false;
    runCommand(command).then(reply, () => reply(null));
    return true;
  });

  followSelection();
  startOnPointing(
    () => page.papers[0]?.entry,
    controls,
    (part, latest) => part.addSaveButton(page, latest),
  );
  startOnPointing(
    ({ target }) => (target as Element).closest?.(CITATION_MARKUP),
    references,
    (part, latest) => part.showCardsOnHover(latest as MouseEvent),
  );
  onUser(document, "focusin", ({ target }) => {
    const pagePaper = listedAt(page.papers, target as Node, 0);
    if (pagePaper) page.choose(pagePaper);
  });

  watchPage(() => page.invalidate("page"));
  onUser(document, "visibilitychange", () => page.invalidate());
  addEventListener("pageshow", ({ persisted }) => persisted && page.resume());
  page.update();
}
