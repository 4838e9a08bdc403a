/** Labels each paper of a list that the account has saved, noted or read. */

import type { PageRegion } from "../../shared/anchor/page-text";
import { button, closedRoot } from "./elements";
import type { SavedPaper } from "./host-page";
import type { PagePaper } from "./page-papers";
import { unwatched } from "./watch";

const STATUS_STYLES = {
  to_read: ["Saved", "#17606a"],
  reading: ["Reading", "#8a5a00"],
  read: ["✓ Read", "#2b6a38"],
};
const STYLE =
  "margin:0 6px;padding:0 8px;border:0;border-radius:9px;color:#fff;cursor:pointer;" +
  "font:600 11px/18px system-ui,sans-serif;vertical-align:1px;white-space:nowrap;user-select:none";

interface SavedLabel {
  host: Element;
  chip: HTMLButtonElement;
  pagePaper: PagePaper;
}

let savedLabels = new Map<Element | string, SavedLabel>();

function insert(host: Element, label: PageRegion): void {
  if ("startContainer" in label) {
    const end = label.cloneRange();
    end.collapse(false);
    end.insertNode(host);
  } else if (label.localName === "a") label.after(host);
  else label.append(host);
}

function newSavedLabel(pagePaper: PagePaper, onPress: (pagePaper: PagePaper) => void): SavedLabel {
  const root = closedRoot();
  const savedLabel: SavedLabel = {
    host: root.host,
    chip: button("", () => onPress(savedLabel.pagePaper)),
    pagePaper,
  };
  savedLabel.chip.style.cssText = STYLE;
  savedLabel.chip.title = "Show in Postil";
  root.append(savedLabel.chip);
  return savedLabel;
}

export function showSavedLabels(
  saved: SavedPaper[],
  onPress: (pagePaper: PagePaper) => void,
): void {
  const previous = savedLabels;
  savedLabels = new Map();
  unwatched(() => {
    for (const { pagePaper, savedState } of saved) {
      const { status, notes } = savedState;
      const label = pagePaper.entry?.label;
      if (!label || !(status || notes)) continue;
      // A range is made anew at each reading, so its text stands for it.
      let place = "startContainer" in label ? pagePaper.key : label;
      while (savedLabels.has(place) && typeof place === "string") place += "+";
      const savedLabel = previous.get(place) ?? newSavedLabel(pagePaper, onPress);
      previous.delete(place);
      savedLabels.set(place, Object.assign(savedLabel, { pagePaper }));
      const [word, colour = "#535c68"] = status ? STATUS_STYLES[status] : [];
      const count = notes && `${notes} note${notes > 1 ? "s" : ""}`;
      const text = [word, count].filter(Boolean).join(" · ");
      if (savedLabel.chip.textContent !== text) savedLabel.chip.textContent = text;
      savedLabel.chip.style.background = colour;
      if (!savedLabel.host.isConnected) insert(savedLabel.host, label);
    }
    for (const { host } of previous.values()) host.remove();
  });
}
