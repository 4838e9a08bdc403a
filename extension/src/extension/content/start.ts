/** Puts the content script's parts together. */

import type { PageCommand, PageCommands } from "../platform/page-messages";
import { highlight, openNotes, unlessCovered } from "./actions";
import { onUser } from "./elements";
import { Float, isOurs } from "./float";
import { closeFrame, openFrame, resizeFrame } from "./frame";
import type { Highlighter } from "./highlighter";
import { HostPage } from "./host-page";
import { addListControls } from "./list-controls";
import { selectedRange } from "./pointing";
import { showSavedLabels } from "./saved-labels";
import { toast } from "./toast";
import { watchPage } from "./watch";

const TOUCH_SETTLE_MS = 200;

let highlighter: Highlighter | undefined;

const page: HostPage = new HostPage({
  async draw(saved) {
    showSavedLabels(saved, (pagePaper) => openNotes(page, pagePaper));
    if (saved.some(({ savedState }) => savedState.highlights.length)) await loadHighlighter();
    await highlighter?.paint(saved);
  },
  paintedOn: (pagePaper) => highlighter?.paintedOn(pagePaper) ?? [],
});

async function loadHighlighter(): Promise<Highlighter> {
  const bundle: typeof import("./highlighter") = await import(
    chrome.runtime.getURL("highlighter.js")
  );
  highlighter ??= new bundle.Highlighter({
    page,
    Float,
    isOurs,
    highlight,
    openNotes,
    toast,
    unlessCovered,
  });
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
    case "tab.reveal":
      await page.update();
      return highlighter?.reveal(args.note) ?? false;
    case "tab.highlight":
      await page.update();
      return (await loadHighlighter()).toolbar.highlightSelection(args.write);
    case "tab.hold_keys":
      if (!/html|^text\/plain/.test(document.contentType)) return false;
      (await loadHighlighter()).typeAhead.hold(selectedRange());
      return true;
    case "tab.take_typed":
      return highlighter?.typeAhead.take() ?? null;
    case "tab.selection":
      return (await loadHighlighter()).selectedQuote();
    case "tab.refresh":
      page.invalidate("library");
      break;
    case "tab.open_frame":
      highlighter?.toolbar.hide();
      openFrame(args.url, highlighter?.typeAhead.selection ?? selectedRange(), args.write);
      break;
    case "tab.resize_frame":
      resizeFrame(args.height);
      break;
    case "tab.close_frame":
      closeFrame();
      break;
    case "tab.toast":
      highlighter?.typeAhead.release();
      toast(args.text);
  }
  return null;
}

export function start(): void {
  chrome.runtime.onMessage.addListener((command: PageCommand, _sender, reply) => {
    if (!command.type?.startsWith("tab.")) return false;
    runCommand(command).then(reply, () => reply(null));
    return true;
  });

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
  onUser(document, "pointerdown", (event) => isOurs(event) || closeFrame());
  onUser(document, "keydown", ({ key }) => key === "Escape" && closeFrame());
  addListControls(page);

  watchPage(() => page.invalidate("page"));
  onUser(document, "visibilitychange", () => page.invalidate());
  addEventListener("pageshow", ({ persisted }) => persisted && page.resume());
  page.update();
}
