import { Button } from "../../shared/ui/base/Button";
import { toastError } from "../../shared/ui/base/toast";
import { hostOf, patternFor } from "../platform/address";
import { callWorker } from "../platform/rpc";
import type { SiteSetting } from "../platform/view-messages";
import { useSetup } from "../shell/mount";
import { addSite } from "../shell/SiteSwitch";

/** Google Scholar has an address for each country, and one switch. */
const labelOf = ({ name }: SiteSetting) =>
  name.startsWith("scholar.google.") ? "Google Scholar" : name;

export function SitesSection() {
  const groups = new Map<string, SiteSetting[]>();
  for (const site of useSetup().sites) {
    groups.set(labelOf(site), [...(groups.get(labelOf(site)) ?? []), site]);
  }

  function add(event: SubmitEvent) {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const host = hostOf(String(new FormData(form).get("site")));
    if (!host) return toastError("Enter a site’s address, such as www.nature.com.");
    addSite(host).then((granted) => granted && form.reset(), toastError);
  }

  return (
    <section class="card stack">
      <h2>Sites</h2>
      <p class="muted">
        Postil runs by itself on these sites, and elsewhere only when you click it. A site cannot
        read your notes, but it can tell which words are highlighted and which papers are marked.
      </p>
      <ul class="sites plain-list">
        {[...groups].map(([label, sites]) => (
          <SiteRow key={label} label={label} sites={sites} />
        ))}
      </ul>
      <form class="row" onSubmit={add}>
        <input
          class="grow"
          name="site"
          aria-label="Another site"
          placeholder="Another site, such as www.nature.com"
          required
        />
        <Button type="submit" icon="plus">
          Add site
        </Button>
      </form>
    </section>
  );
}

function SiteRow({ label, sites }: { label: string; sites: SiteSetting[] }) {
  const names = sites.map(({ name }) => name);
  async function remove() {
    await chrome.permissions.remove({ origins: names.map(patternFor) });
    await callWorker("switchSites", { names, on: true });
  }
  return (
    <li>
      <label class="grow truncate">
        <input
          type="checkbox"
          checked={sites.every(({ on }) => on)}
          onChange={({ currentTarget }) =>
            callWorker("switchSites", { names, on: currentTarget.checked }).catch(toastError)
          }
        />{" "}
        {label}
      </label>
      {sites.some(({ added }) => added) && (
        <Button
          variant="quiet"
          compact
          icon="close"
          label={`Remove ${label}`}
          onClick={() => remove().catch(toastError)}
        />
      )}
    </li>
  );
}
