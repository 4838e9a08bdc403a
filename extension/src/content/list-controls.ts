/** One "Save" button serves a whole list, by following the pointer and the keyboard's focus. */

import { isText, readText, type Scope } from "../anchor/page-text";
import { save, unlessCovered } from "./actions";
import { button, onUser } from "./elements";
import { Float, isOurs } from "./float";
import type { HostPage } from "./host-page";
import { listedAt } from "./pointing";
import type { Subject } from "./subjects";

const GAP = 10;

function lineBoxes(scope: Scope): DOMRect[] {
  const run = new Range();
  return readText(scope).pieces.flatMap(({ node, offset, start, end }) => {
    if (!isText(node)) return [node.getBoundingClientRect()];
    run.setStart(node, offset);
    run.setEnd(node, offset + end - start);
    return Array.from(run.getClientRects()).filter(({ width }) => width > 1);
  });
}

/** The first free spot on the last line of the entry's label, past any authors on that line. */
function spotAfter({ label, row }: { label: Scope; row: Scope }): { x: number; y: number } | null {
  const last = lineBoxes(label).at(-1);
  if (!last) return null;
  const y = last.top + last.height / 2;
  const mark = "startContainer" in label ? [] : [label.lastElementChild, label.nextElementSibling];
  const boxes = [
    ...lineBoxes(row),
    ...mark.flatMap((host) => (host && !host.firstChild ? [host.getBoundingClientRect()] : [])),
  ];
  let x = last.right;
  for (const box of boxes.sort((one, other) => one.left - other.left)) {
    if (box.top < y && box.bottom > y && box.left < x + 2 * GAP) x = Math.max(x, box.right);
  }
  return { x: x + GAP, y };
}

function subjectUnder(page: HostPage, event: MouseEvent): Subject | undefined {
  const row = page.subjects[0]?.entry?.row;
  if (!row) return undefined;
  if (!("startContainer" in row)) return listedAt(page.subjects, event.target as Node, 0);
  // Paragraphs of plain text share one element.
  const caret = document.caretPositionFromPoint(event.clientX, event.clientY);
  return caret ? listedAt(page.subjects, caret.offsetNode, caret.offset) : undefined;
}

export function addListControls(page: HostPage): void {
  let float: Float | undefined;
  let offered: Subject | undefined;

  function withdraw(): void {
    offered = undefined;
    float?.hide();
  }

  function press(): void {
    if (offered) save(page, offered);
    withdraw();
  }

  function offer(subject: Subject | undefined): void {
    if (!subject?.entry || subject === offered) return;
    const spot = page.isOn && !page.standing(subject)?.status && spotAfter(subject.entry);
    if (!spot || spot.y < 0 || spot.y > innerHeight) {
      withdraw();
      return;
    }
    offered = subject;
    float ??= new Float(
      "group",
      "Postil",
      button("+ Save", () => unlessCovered(float as Float, press)),
    );
    float.offer();
    float.moveTo(spot.x, spot.y - float.box.offsetHeight / 2);
  }

  onUser(document, "pointermove", (event) => {
    if (!isOurs(event) && !event.buttons) offer(subjectUnder(page, event));
  });
  onUser(document, "scroll", withdraw);
  onUser(document, "click", (event) => {
    const subject = !isOurs(event) && subjectUnder(page, event);
    if (subject) page.choose(subject);
  });
  onUser(document, "focusin", (event) => {
    const subject = listedAt(page.subjects, event.target as Node, 0);
    if (subject) page.choose(subject);
    offer(subject);
  });
}
