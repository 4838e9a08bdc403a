/** The extension's open pages: the popup, panels, cards and settings. */

import type { Topic } from "../platform/events";

const ports = new Set<chrome.runtime.Port>();

export const hasOpenView = () => ports.size > 0;

export function isOwnPage(sender: chrome.runtime.MessageSender | undefined): boolean {
  return sender?.url?.startsWith(chrome.runtime.getURL("")) ?? false;
}

export function tellViews(topic: Topic): void {
  for (const port of ports) {
    try {
      port.postMessage(topic);
    } catch {
      // It has just closed, and its disconnect event is on the way.
    }
  }
}

export function trackViews(onChange: () => void): void {
  chrome.runtime.onConnect.addListener((port) => {
    if (!isOwnPage(port.sender)) return port.disconnect();
    ports.add(port);
    // Firefox counts a page's ping as activity only if something listens for it.
    port.onMessage.addListener(() => {});
    port.onDisconnect.addListener(() => {
      ports.delete(port);
      onChange();
    });
    onChange();
  });
}
