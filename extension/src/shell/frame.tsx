/** The frame around the popup, the panel and the card. */

import type { ComponentChildren } from "preact";
import type { Pairing } from "../background/pairing";
import { ask } from "../platform/ask";
import { Button } from "../ui/base/Button";
import { Notice } from "../ui/base/states";
import { toastError } from "../ui/base/toast";
import { ConnectionBanner } from "../ui/paper/ConnectionBanner";
import { SyncIndicator } from "../ui/paper/SyncIndicator";
import { useSetup } from "./mount";

export const useServer = () => useSetup().connection?.server ?? "";

export function Banner() {
  const { pairing } = useSetup();
  const server = useServer();
  const waiting = pairing && !pairing.failure;
  return (
    <div class="shell-banner">
      {!waiting && (
        <ConnectionBanner onReconnect={() => ask("beginPairing", server).catch(toastError)} />
      )}
      {pairing && <PairingNotice pairing={pairing} />}
    </div>
  );
}

function PairingNotice({ pairing: { code, approveUrl, failure } }: { pairing: Pairing }) {
  return (
    <Notice tone={failure ? "error" : undefined}>
      <div class="connection-banner">
        <p class="grow">
          {failure ?? (
            <>
              Approve the code <strong>{code}</strong>{" "}
              <a href={approveUrl} target="_blank" rel="noreferrer">
                in the web app
              </a>
              .
            </>
          )}
        </p>
        <Button compact onClick={() => ask("cancelPairing", null)}>
          {failure ? "Dismiss" : "Cancel"}
        </Button>
      </div>
    </Notice>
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
