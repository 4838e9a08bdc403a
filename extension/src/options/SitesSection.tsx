import type { Site } from "../background/sites";
import { hostOf, patternFor } from "../platform/address";
import { ask } from "../platform/ask";
import { useSetup } from "../shell/mount";
import { addSite } from "../shell/SiteSwitch";
import { Button } from "../ui/base/Button";
import { toastError } from "../ui/base/toast";

/** Google Scholar has an address for each country, and one switch. */
const labelOf = ({ name }: Site) => (name.startsWith("scholar.google.") ? "Google Scholar" : name);

export function SitesSection() {
  const groups = new Map<string, Site[]>();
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

function SiteRow({ label, sites }: { label: string; sites: Site[] }) {
  const names = sites.map(({ name }) => name);
  async function remove() {
    await chrome.permissions.remove({ origins: names.map(patternFor) });
    await ask("switchSites", { names, on: true });
  }
  return (
    <li>
      <label class="grow truncate">
        <input
          type="checkbox"
          checked={sites.every(({ on }) => on)}
          onChange={({ currentTarget }) =>
            ask("switchSites", { names, on: currentTarget.checked }).catch(toastError)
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
