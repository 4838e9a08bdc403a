import { Button } from "../../shared/ui/base/Button";
import { toastError } from "../../shared/ui/base/toast";
import { callWorker } from "../platform/rpc";
import { useSetup } from "./mount";
import { addSite } from "./SiteSwitch";

/** Offers to run on a site by itself, without which its highlights do not return. */
export function SiteOffer({ host, onAllowed }: { host: string; onAllowed?(): void }) {
  const isAllowed = useSetup().sites.some(({ name }) => name === host);
  async function allow() {
    // Firefox lets no frame in a web page ask, so there the offer moves to a window of its own.
    if (!chrome.permissions) await callWorker("offerSite", host);
    else if (!(await addSite(host))) return;
    onAllowed?.();
  }
  if (isAllowed) return null;
  return (
    <div class="page-note site-offer">
      <p>
        Show your highlights whenever you come back to <strong>{host}</strong>? Otherwise they show
        after a click on Postil.
      </p>
      <Button compact variant="primary" onClick={() => allow().catch(toastError)}>
        Allow this site
      </Button>
    </div>
  );
}
