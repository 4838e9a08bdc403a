/** Notices late rendering, typesetting, and navigation without a reload. */

let observer: MutationObserver | undefined;

export function watchPage(onChange: () => void): void {
  observer = new MutationObserver(onChange);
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
