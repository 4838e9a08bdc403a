/** The address is the app's state. Plain <a href="/..."> links are followed without a reload. */

import { signal } from "@preact/signals";

export interface AppLocation {
  path: string;
  query: URLSearchParams;
  /** Without the "#". */
  fragment: string;
}

function placeOf({ pathname, search, hash }: URL | Location): AppLocation {
  return {
    path: pathname.replace(/(.)\/$/, "$1"),
    query: new URLSearchParams(search),
    fragment: hash.slice(1),
  };
}

/** A component that reads `place.value` is drawn again when the address changes. */
export const place = signal(placeOf(location));

let stopRestoring = () => {};

export function navigate(url: string, { replace = false } = {}): void {
  const target = new URL(url, location.href);
  const leaving = target.pathname !== location.pathname;
  stopRestoring();
  // Browsers ration history updates. A held key must still reach the view.
  place.value = placeOf(target);
  if (replace || target.href === location.href) {
    history.replaceState(null, "", target);
  } else {
    rememberScroll();
    history.pushState(null, "", target);
  }
  if (leaving || !replace) scrollTo(0, 0);
}

/** An address with a query. Empty values are left out. */
export function href(path: string, query: Record<string, string | null | undefined>): string {
  const kept = Object.entries(query).filter((pair): pair is [string, string] => Boolean(pair[1]));
  return kept.length ? `${path}?${new URLSearchParams(kept)}` : path;
}

/** The present address with some of its query changed. */
export function withQuery(changes: Record<string, string | null>): string {
  const { path, query } = place.value;
  return href(path, { ...Object.fromEntries(query), ...changes });
}

/** The values of a pattern's ":name" segments, or null. A final "*" takes any rest. */
export function match(pattern: string, path: string): string[] | null {
  const source = pattern.replace(/:\w+/g, "([^/]+)").replace(/\/\*$/, "(?:/.*)?");
  return new RegExp(`^${source}$`).exec(path)?.slice(1) ?? null;
}

function rememberScroll(): void {
  history.replaceState({ scroll: scrollY }, "");
}

/** A view's rows arrive after its address, so this waits until the page is tall enough. */
function restoreScroll(): void {
  const top: number = history.state?.scroll ?? 0;
  const growing = new ResizeObserver(attempt);
  const timer = setTimeout(() => stopRestoring(), 2000);
  function attempt() {
    scrollTo(0, top);
    if (Math.abs(scrollY - top) < 1) stopRestoring();
  }
  stopRestoring();
  stopRestoring = () => {
    growing.disconnect();
    clearTimeout(timer);
  };
  growing.observe(document.body);
}

function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target) return;
  if (link.origin !== location.origin || link.hasAttribute("download")) return;
  if (/^\/(api|downloads)\//.test(link.pathname)) return;
  event.preventDefault();
  navigate(link.href);
}

export function startRouter(): void {
  history.scrollRestoration = "manual";
  addEventListener("click", followLink);
  addEventListener("pagehide", rememberScroll);
  addEventListener("popstate", () => {
    place.value = placeOf(location);
    restoreScroll();
  });
  restoreScroll();
}
