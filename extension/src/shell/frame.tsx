/** The frame around the popup, the panel and the card. */

import type { ComponentChildren } from "preact";
import { ask } from "../platform/ask";
import { Button } from "../ui/base/Button";
import { toastError } from "../ui/base/toast";
import { ConnectionBanner } from "../ui/paper/ConnectionBanner";
import { SyncIndicator } from "../ui/paper/SyncIndicator";
import { useSetup } from "./mount";

export const useServer = () => useSetup().connection?.server ?? "";

export function Banner() {
  const { pairing } = useSetup();
  const server = useServer();
  return (
    <div class="shell-banner">
      <ConnectionBanner onReconnect={() => ask("beginPairing", server).catch(toastError)} />
      {pairing && !pairing.failure && (
        <p class="notice">Waiting for you to approve the code {pairing.code} in the web app.</p>
      )}
    </div>
  );
}

export function Footer({ children }: { children?: ComponentChildren }) {
  return (
    <footer class="shell-footer">
      <SyncIndicator />
      <span class="shell-hints grow">{children}</span>
      <a class="button quiet compact" href={useServer()} target="_blank" rel="noreferrer">
        Library
      </a>
      <Button
        variant="quiet"
        compact
        icon="settings"
        label="Settings"
        onClick={() => chrome.runtime.openOptionsPage()}
      />
    </footer>
  );
}
