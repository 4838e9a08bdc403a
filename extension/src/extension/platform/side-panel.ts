/** Chromium's side panel and Firefox's sidebar, as one thing. */

interface SidebarAction {
  open(): Promise<void>;
  isOpen(details: { windowId: number }): Promise<boolean>;
}

const sidebar = (globalThis as { browser?: { sidebarAction?: SidebarAction } }).browser
  ?.sidebarAction;

export const isFirefox = chrome.runtime.getURL("").startsWith("moz-extension:");

/** Call this before any await: browsers allow it only while they handle the user's gesture.
 * False where the panel stays shut, since Firefox does not count a click in a web page. */
export async function openPanel(windowId: number): Promise<boolean> {
  try {
    await (sidebar ? sidebar.open() : chrome.sidePanel.open({ windowId }));
    return true;
  } catch {
    if (sidebar) return sidebar.isOpen({ windowId });
    const panels = await chrome.runtime.getContexts({ contextTypes: ["SIDE_PANEL"] });
    return panels.length > 0;
  }
}
