import { Menu, MenuHeading, MenuItem } from "../../shared/ui/base/Menu";
import { toastError } from "../../shared/ui/base/toast";
import { hostOf, isOnSite, patternFor } from "../platform/address";
import { callWorker } from "../platform/rpc";
import { useSetup } from "./mount";

/** Asks the browser for a site. The background worker acts on the grant, since the browser's
 * prompt may close this page. */
export function addSite(host: string): Promise<boolean> {
  return chrome.permissions.request({ origins: [patternFor(host)] });
}

/** Switches Postil on or off for the site at `url`. */
export function SiteSwitch({ url }: { url: string | undefined }) {
  const { sites } = useSetup();
  const host = url && /^https?:/.test(url) ? hostOf(url) : null;
  if (!host) return null;
  const site = sites.find(({ name, added }) => (added ? name === host : isOnSite(host, name)));
  const toggle = () =>
    site ? callWorker("switchSites", { names: [site.name], on: !site.on }) : addSite(host);
  return (
    <Menu variant="quiet" icon={site?.on === false ? "eye-off" : "globe"} label="This site">
      <MenuHeading>{site?.name ?? host}</MenuHeading>
      <MenuItem checked={site?.on ?? false} onSelect={() => toggle().catch(toastError)}>
        Always show highlights here
      </MenuItem>
    </Menu>
  );
}
