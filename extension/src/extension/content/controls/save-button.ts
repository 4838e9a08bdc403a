/** One "Save" button serves a whole list, by following the pointer and the keyboard's focus. */

import { isText, type PageRegion, readText } from "../../../shared/anchor/page-text";
import { button, isOurs, onUser } from "../elements";
import type { HostPage } from "../host-page";
import type { PagePaper } from "../page-papers";
import { listedAt } from "../pointing";
import { save, unlessCovered } from "./actions";
import { Float } from "./float";

const GAP = 10;

function lineBoxes(scope: PageRegion): DOMRect[] {
  const run = new Range();
  return readText(scope).pieces.flatMap(({ node, offset, start, end }) => {
    if (!isText(node)) return [node.getBoundingClientRect()];
    run.setStart(node, offset);
    run.setEnd(node, offset + end - start);
    return Array.from(run.getClientRects()).filter(({ width }) => width > 1);
  });
}

/** The first free spot on the last line of the entry's label, past any authors on that line. */
function spotAfter({
  label,
  row,
}: {
  label: PageRegion;
  row: PageRegion;
}): { x: number; y: number } | null {
  const last = lineBoxes(label).at(-1);
  if (!last) return null;
  const y = last.top + last.height / 2;
  const savedLabel =
    "startContainer" in label ? [] : [label.lastElementChild, label.nextElementSibling];
  const boxes = [
    ...lineBoxes(row),
    ...savedLabel.flatMap((host) =>
      host && !host.firstChild ? [host.getBoundingClientRect()] : [],
    ),
  ];
  let x = last.right;
  for (const box of boxes.sort((one, other) => one.left - other.left)) {
    if (box.top < y && box.bottom > y && box.left < x + 2 * GAP) x = Math.max(x, box.right);
  }
  return { x: x + GAP, y };
}

function paperUnder(page: HostPage, event: MouseEvent): PagePaper | undefined {
  const row = page.papers[0]?.entry?.row;
  if (!row) return undefined;
  if (!("startContainer" in row)) return listedAt(page.papers, event.target as Node, 0);
  // Paragraphs of plain text share one element.
  const caret = document.caretPositionFromPoint(event.clientX, event.clientY);
  return caret ? listedAt(page.papers, caret.offsetNode, caret.offset) : undefined;
}

/** `first` is the event that it was loaded for. */
export function addSaveButton(page: HostPage, first: Event): void {
  let float: Float | undefined;
  let offered: PagePaper | undefined;

  function withdraw(): void {
    offered = undefined;
    float?.hide();
  }

  function press(): void {
    if (offered) save(page, offered);
    withdraw();
  }

  function offer(pagePaper: PagePaper | undefined): void {
    if (!pagePaper?.entry || pagePaper === offered) return;
    const spot = page.isOn && !page.savedState(pagePaper)?.status && spotAfter(pagePaper.entry);
    if (!spot || spot.y < 0 || spot.y > innerHeight) {
      withdraw();
      return;
    }
    offered = pagePaper;
    float ??= new Float(
      "group",
      "Postil",
      button("+ Save", () => unlessCovered(float as Float, press)),
    );
    float.offer();
    float.moveTo(spot.x, spot.y - float.box.offsetHeight / 2);
  }

  function follow(event: Event): void {
    if (!(event instanceof MouseEvent)) offer(listedAt(page.papers, event.target as Node, 0));
    else if (!isOurs(event) && !event.buttons) offer(paperUnder(page, event));
  }

  onUser(document, "pointermove", follow);
  onUser(document, "focusin", follow);
  onUser(document, "scroll", withdraw);
  onUser(document, "click", (event) => {
    const pagePaper = !isOurs(event) && paperUnder(page, event);
    if (pagePaper) page.choose(pagePaper);
  });
  follow(first);
}
