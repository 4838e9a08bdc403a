/** What this device remembers of how the reader is set. */

import { deviceSetting } from "../device-settings";

export type Panel = "notes" | "outline" | null;

/** Where a panel stands under the pages, in place of beside them. */
export const narrow = matchMedia("(max-width: 52rem)");
export const darkPages = deviceSetting("dark-pages", true);
export const notesBeside = deviceSetting("reader-notes", true);

export const firstPanel = (): Panel => (notesBeside.peek() && !narrow.matches ? "notes" : null);
