import { useState } from "preact/hooks";
import { type IconName, Menu, MenuHeading, MenuItem, useQuery } from "../../shared/ui/base";
import { type Theme, theme } from "../device-settings";
import { navigate } from "../router";
import { SignOutDialog } from "../settings/SignOutDialog";

const THEMES: [Theme, string, IconName][] = [
  ["system", "Match the system", "settings"],
  ["light", "Light", "sun"],
  ["dark", "Dark", "moon"],
];

export function AccountMenu({ onShowShortcuts }: { onShowShortcuts(): void }) {
  const account = useQuery("account");
  const [leaving, setLeaving] = useState(false);
  if (!account) return null;
  return (
    <>
      <Menu
        variant="quiet"
        class="account-menu"
        icon="person"
        label={`Account: ${account.name}`}
        text={<span class="truncate">{account.name}</span>}
      >
        <MenuItem icon="settings" onSelect={() => navigate("/settings")}>
          Settings
        </MenuItem>
        <MenuItem icon="upload" onSelect={() => navigate("/import")}>
          Import papers
        </MenuItem>
        <MenuItem icon="extension" onSelect={() => navigate("/extension")}>
          Get the extension
        </MenuItem>
        <MenuItem icon="keyboard" hint={<kbd>?</kbd>} onSelect={onShowShortcuts}>
          Keyboard shortcuts
        </MenuItem>
        <hr />
        <MenuHeading>Theme</MenuHeading>
        {THEMES.map(([value, name, icon]) => (
          <MenuItem
            key={value}
            icon={icon}
            checked={theme.value === value}
            onSelect={() => {
              theme.value = value;
            }}
          >
            {name}
          </MenuItem>
        ))}
        <hr />
        <MenuItem icon="sign-out" onSelect={() => setLeaving(true)}>
          Sign out
        </MenuItem>
      </Menu>
      {leaving && <SignOutDialog onClose={() => setLeaving(false)} />}
    </>
  );
}
