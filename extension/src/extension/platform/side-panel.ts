/** Chromium's side panel and Firefox's sidebar, as one thing. */

interface SidebarAction {
  open(): Promise<void>;
  isOpen(details: { windowId: number }): Promise<boolean>;
}

/** Set by the build, which so leaves the other browser's calls out of each package. */
declare const IS_FIREFOX: boolean;
declare const browser: { sidebarAction: SidebarAction };

export const isFirefox = IS_FIREFOX;

/** Call this before any await: browsers allow it only while they handle the user's gesture.
 * False where the panel stays shut, since Firefox does not count a click in a web page. */
export async function openPanel(windowId: number): Promise<boolean> {
  try {
    await (IS_FIREFOX ? browser.sidebarAction.open() : chrome.sidePanel.open({ windowId }));
    return true;
  } catch {
    if (IS_FIREFOX) return browser.sidebarAction.isOpen({ windowId });
    const panels = await chrome.runtime.getContexts({ contextTypes: ["SIDE_PANEL"] });
    return panels.length > 0;
  }
}
