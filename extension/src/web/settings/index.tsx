import type { ComponentChildren, ComponentType } from "preact";
import { Empty, useQuery } from "../../shared/ui/base";
import { Page } from "../Page";
import { match } from "../router";
import { AccountSettings } from "./account/AccountSettings";
import { Devices } from "./account/Devices";
import { Notifications } from "./account/Notifications";
import { Accounts } from "./admin/Accounts";
import { Catalogue } from "./admin/Catalogue";
import { Jobs } from "./admin/Jobs";
import { Review } from "./admin/Review";
import { Imports } from "./import/Imports";
import { TeamSettings } from "./team/TeamSettings";
import { Teams } from "./team/Teams";

interface Tab {
  path: string;
  label: string;
  View: ComponentType;
}

const OWN_TABS: Tab[] = [
  { path: "/settings", label: "Account", View: AccountSettings },
  { path: "/settings/devices", label: "Devices and tokens", View: Devices },
  { path: "/settings/notifications", label: "Notifications", View: Notifications },
  { path: "/settings/teams", label: "Teams", View: Teams },
  { path: "/import", label: "Import", View: Imports },
];

const ADMIN_TABS: Tab[] = [
  { path: "/admin", label: "Accounts", View: Accounts },
  { path: "/admin/catalogue", label: "Catalogue", View: Catalogue },
  { path: "/admin/review", label: "Review", View: Review },
  { path: "/admin/jobs", label: "Jobs", View: Jobs },
];

export function SettingsPage({ path }: { path: string }) {
  const account = useQuery("account");
  const [teamId] = match("/teams/:id/settings", path) ?? [];
  if (teamId) return <TeamSettings key={teamId} teamId={teamId} />;
  if (!account) return null;

  const current = (account.admin ? [...OWN_TABS, ...ADMIN_TABS] : OWN_TABS).find(
    (tab) => tab.path === path,
  );
  const link = (tab: Tab): ComponentChildren => (
    <a key={tab.path} href={tab.path} aria-current={tab === current ? "page" : undefined}>
      {tab.label}
    </a>
  );
  return (
    <Page eyebrow="Settings" title={current?.label ?? "Not found"}>
      <nav class="settings-tabs" aria-label="Settings">
        {OWN_TABS.map(link)}
        {account.admin && (
          <span class="settings-admin-tabs">
            <span class="eyebrow">Admin</span>
            {ADMIN_TABS.map(link)}
          </span>
        )}
      </nav>
      {current ? (
        <current.View />
      ) : (
        <Empty icon="settings" title="There is no such page">
          The address may be mistyped, or the page may be for admins.
        </Empty>
      )}
    </Page>
  );
}
