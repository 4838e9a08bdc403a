import "./paper.css";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ConnectionState } from "../../model/client";
import { Button } from "../base/Button";
import { useClient, useQuery } from "../base/hooks";
import { Notice } from "../base/states";

const PROBLEMS: Partial<Record<ConnectionState, [what: string, advice: string]>> = {
  unreachable: [
    "Your Postil server is not answering.",
    "Check that it is running, and your network or VPN. You can keep working: changes are sent when it is back.",
  ],
  intercepted: [
    "Something else answers at your server’s address.",
    "If this network has a sign-in page, sign in there. Your changes wait on this device.",
  ],
  signed_out: [
    "This device was signed out.",
    "Connect it again to go on syncing. Unsent changes are kept.",
  ],
  outdated: [
    "This copy of Postil and its server are different versions.",
    "Update the older one, or reload. Your changes wait on this device.",
  ],
};

/** Says what is wrong between this device and the server, and what to do. */
export function ConnectionBanner({ onReconnect }: { onReconnect(): void }) {
  const client = useClient();
  const status = useQuery("status");
  // Working offline is normal, and in a narrow view the advice takes a sixth of the height.
  const [putAway, setPutAway] = useState(false);
  useLayoutEffect(() => setPutAway(false), [status?.connection]);
  if (!status) return null;
  const problem = !putAway && PROBLEMS[status.connection];
  return (
    <>
      {status.problem && <Notice tone="error">{status.problem}</Notice>}
      {problem && (
        <Notice tone="warning">
          <div class="connection-banner">
            <p class="grow">
              <strong>{problem[0]}</strong> {problem[1]}
            </p>
            {status.connection === "signed_out" ? (
              <Button compact onClick={onReconnect}>
                Connect again
              </Button>
            ) : (
              <div class="connection-choices">
                <Button compact onClick={() => client.sync()}>
                  Try now
                </Button>
                {status.connection === "unreachable" && (
                  <Button variant="quiet" compact onClick={() => setPutAway(true)}>
                    Hide
                  </Button>
                )}
              </div>
            )}
          </div>
        </Notice>
      )}
    </>
  );
}
