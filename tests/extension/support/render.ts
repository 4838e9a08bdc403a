/** Draws views in jsdom, on a real store. */

import { type ComponentChild, h, render } from "preact";
import { expect, onTestFinished, vi } from "vitest";
import { ClientContext } from "../../../extension/src/shared/ui/base/hooks";

// jsdom has no modal dialogs.
HTMLDialogElement.prototype.showModal = function () {
  this.open = true;
};
HTMLDialogElement.prototype.close = function () {
  this.open = false;
};

export function show(store, ...views: ComponentChild[]): HTMLElement {
  const root = document.body.appendChild(document.createElement("div"));
  render(h(ClientContext.Provider, { value: store }, ...views), root);
  onTestFinished(() => {
    render(null, root);
    root.remove();
  });
  return root;
}

export const soon = (read: () => unknown) => expect.poll(read, { interval: 5, timeout: 10_000 });

export async function press(name: string): Promise<void> {
  const find = () =>
    [...document.querySelectorAll("button")].find(({ textContent }) => textContent === name);
  (await vi.waitUntil(find, { interval: 5, timeout: 10_000 })).click();
}
