import "../shared/ui/base/base.css";
import "./shell/shell.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { theme } from "./device-settings";
import { preloadReader } from "./reader/ReaderPage";
import { startRouter } from "./router";

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});
startRouter();
if (location.pathname.startsWith("/read/")) preloadReader();
render(<App />, document.getElementById("app") as HTMLElement);

// Browsers offer service workers only on HTTPS and loopback. Without one, Postil still works.
navigator.serviceWorker?.register("/sw.js").catch(console.warn);
