/** The content script. A click may inject it into a page that already runs it. */

import { start } from "./start";

// The page cannot see this global, though an element with its name as id would show through.
const world = globalThis as { postilIsRunning?: () => boolean };
const { runtime } = chrome;

// A copy that outlived an update of the extension has lost its id.
if (typeof world.postilIsRunning !== "function" || !world.postilIsRunning()) {
  world.postilIsRunning = () => !!runtime.id;
  start();
}
