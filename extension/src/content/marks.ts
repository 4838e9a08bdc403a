/** Labels each paper of a list that the account has saved, noted or read. */

import type { Scope } from "../anchor/page-text";
import { button, closedRoot } from "./elements";
import type { Held } from "./host-page";
import type { Subject } from "./subjects";
import { unwatched } from "./watch";

const LOOKS = {
  to_read: ["Saved", "#17606a"],
  reading: ["Reading", "#8a5a00"],
  read: ["✓ Read", "#2b6a38"],
};
const STYLE =
  "margin:0 6px;padding:0 8px;border:0;border-radius:9px;color:#fff;cursor:pointer;" +
  "font:600 11px/18px system-ui,sans-serif;vertical-align:1px;white-space:nowrap;user-select:none";

interface Mark {
  host: Element;
  chip: HTMLButtonElement;
  subject: Subject;
}

let marks = new Map<Element | string, Mark>();

function insert(host: Element, label: Scope): void {
  if ("startContainer" in label) {
    const end = label.cloneRange();
    end.collapse(false);
    end.insertNode(host);
  } else if (label.localName === "a") label.after(host);
  else label.append(host);
}

function newMark(subject: Subject, onPress: (subject: Subject) => void): Mark {
  const root = closedRoot();
  const mark: Mark = { host: root.host, chip: button("", () => onPress(mark.subject)), subject };
  mark.chip.style.cssText = STYLE;
  mark.chip.title = "Show in Postil";
  root.append(mark.chip);
  return mark;
}

export function showMarks(held: Held[], onPress: (subject: Subject) => void): void {
  const previous = marks;
  marks = new Map();
  unwatched(() => {
    for (const { subject, standing } of held) {
      const { status, notes } = standing;
      const label = subject.entry?.label;
      if (!label || !(status || notes)) continue;
      // A range is made anew at each reading, so its text stands for it.
      let place = "startContainer" in label ? subject.key : label;
      while (marks.has(place) && typeof place === "string") place += "+";
      const mark = previous.get(place) ?? newMark(subject, onPress);
      previous.delete(place);
      marks.set(place, Object.assign(mark, { subject }));
      const [word, colour = "#535c68"] = status ? LOOKS[status] : [];
      const count = notes && `${notes} note${notes > 1 ? "s" : ""}`;
      const text = [word, count].filter(Boolean).join(" · ");
      if (mark.chip.textContent !== text) mark.chip.textContent = text;
      mark.chip.style.background = colour;
      if (!mark.host.isConnected) insert(mark.host, label);
    }
    for (const { host } of previous.values()) host.remove();
  });
}
