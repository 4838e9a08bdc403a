/** Notices late rendering, typesetting, and navigation without a reload. */

import { isOurs } from "./elements";

let observer: MutationObserver | undefined;

export function watchPage(onChange: () => void): void {
  observer = new MutationObserver(
    (changes) => changes.every(({ addedNodes }) => isOurs({ target: addedNodes[0] })) || onChange(),
  );
  observer.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["content"],
  });
  addEventListener("popstate", onChange);
}

/** Makes a change of Postil's own, which is no reason to read the page again. */
export function unwatched(change: () => void): void {
  change();
  observer?.takeRecords();
}
