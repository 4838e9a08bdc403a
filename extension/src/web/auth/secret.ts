/** A link's secret travels in its fragment, which an identity provider's redirects would lose. */

import { place } from "../router";

const keyFor = (path: string) => `postil.fragment:${path}`;

export function keepSecret(): void {
  const { path, fragment } = place.value;
  if (fragment) sessionStorage.setItem(keyFor(path), fragment);
}

export function linkSecret(): string {
  const { path, fragment } = place.value;
  return fragment || (sessionStorage.getItem(keyFor(path)) ?? "");
}
