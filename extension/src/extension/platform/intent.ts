import type { ScrapedPaper } from "../../shared/model/scraped-paper";

/** What a window's panel should show next. It waits in session storage, which web pages cannot
 * reach, because the panel may still be loading. */
export interface Intent {
  paper: ScrapedPaper | null;
  noteId: string | null;
  /** Opens the note's editor, or without a note a new one. */
  write: boolean;
}

const keyOf = (windowId: number) => `intent:${windowId}`;

export function sendIntent(windowId: number, intent: Intent): Promise<void> {
  return chrome.storage.session.set({ [keyOf(windowId)]: intent });
}

/** Returns the way to stop. */
export function onIntent(windowId: number, follow: (intent: Intent) => void): () => void {
  const key = keyOf(windowId);
  async function take(): Promise<void> {
    const intent = (await chrome.storage.session.get(key))[key] as Intent | undefined;
    if (!intent) return;
    await chrome.storage.session.remove(key);
    follow(intent);
  }
  chrome.storage.session.onChanged.addListener(take);
  void take();
  return () => chrome.storage.session.onChanged.removeListener(take);
}
