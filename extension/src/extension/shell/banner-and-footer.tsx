/** The frame around the popup, the panel and the card. */

import type { ComponentChildren } from "preact";
import { Button } from "../../shared/ui/base/Button";
import { Notice } from "../../shared/ui/base/states";
import { toastError } from "../../shared/ui/base/toast";
import { ConnectionBanner } from "../../shared/ui/paper/ConnectionBanner";
import { SyncIndicator } from "../../shared/ui/paper/SyncIndicator";
import { callWorker } from "../platform/rpc";
import type { Pairing } from "../platform/view-messages";
import { DraftsButton } from "./DraftsButton";
import { useSetup } from "./mount";

export const useServer = () => useSetup().connection?.server ?? "";

export function Banner() {
  const { pairing } = useSetup();
  const server = useServer();
  const waiting = pairing && !pairing.failure;
  return (
    <div class="shell-banner">
      {!waiting && (
        <ConnectionBanner
          onReconnect={() => callWorker("beginPairing", server).catch(toastError)}
        />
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
        <Button compact onClick={() => callWorker("cancelPairing", null)}>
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
      <DraftsButton />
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
