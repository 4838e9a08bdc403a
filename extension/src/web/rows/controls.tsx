/** Controls above some rows. Each keeps its value in the address. */

import { Icon, type IconName, Menu, MenuItem } from "../../shared/ui/base";
import { navigate, place, withQuery } from "../router";

export function FilterBox({ label }: { label: string }) {
  return (
    <label class="filter-box">
      <Icon name="search" size={14} />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={place.value.query.get("q") ?? ""}
        onInput={({ currentTarget }) =>
          navigate(withQuery({ q: currentTarget.value }), { replace: true })
        }
        onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      />
    </label>
  );
}

interface ChoiceMenuProps {
  label: string;
  icon: IconName;
  parameter: string;
  /** The choice under "" holds while the address names no other. */
  choices: Record<string, { name: string }>;
}

export function ChoiceMenu({ label, icon, parameter, choices }: ChoiceMenuProps) {
  const asked = place.value.query.get(parameter) ?? "";
  const chosen = Object.hasOwn(choices, asked) ? asked : "";
  const name = choices[chosen]?.name;
  return (
    <Menu
      variant="quiet"
      compact
      class={chosen && "chosen"}
      icon={icon}
      text={<span class="truncate">{name}</span>}
      label={`${label}: ${name}`}
    >
      {Object.entries(choices).map(([value, choice]) => (
        <MenuItem
          key={value}
          checked={value === chosen}
          onSelect={() => navigate(withQuery({ [parameter]: value }))}
        >
          {choice.name}
        </MenuItem>
      ))}
    </Menu>
  );
}
