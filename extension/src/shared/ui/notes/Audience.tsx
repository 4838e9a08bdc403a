import { classes } from "../base/format";
import { useQuery } from "../base/hooks";
import { Icon } from "../base/Icon";
import { Menu, MenuHeading, MenuItem } from "../base/Menu";

interface Props {
  spaceId: string;
  /** Without it, the audience is shown but fixed, as for a reply or a teammate's note. */
  onChange?(spaceId: string, name: string): void;
}

/** Who sees a note. */
export function Audience({ spaceId, onChange }: Props) {
  const spaces = (useQuery("spaces") ?? []).map(({ id, kind, name }) =>
    kind === "personal"
      ? ({ id, name: "Private", icon: "lock" } as const)
      : ({ id, name, icon: "team" } as const),
  );
  if (spaces.length === 0) return null;
  const { name, icon } = spaces.find(({ id }) => id === spaceId) ?? {
    name: "A team you left",
    icon: "alert" as const,
  };
  const style = classes("audience", icon === "team" && "shared");
  const text = <span class="truncate">{name}</span>;
  if (!onChange) {
    return (
      <span class={`${style} fixed`} title={`Audience: ${name}`}>
        <Icon name={icon} size={14} />
        {text}
      </span>
    );
  }
  return (
    <Menu variant="quiet" compact class={style} icon={icon} text={text} label={`Audience: ${name}`}>
      <MenuHeading>Who sees this note</MenuHeading>
      {spaces.map((space) => (
        <MenuItem
          key={space.id}
          icon={space.icon}
          checked={space.id === spaceId}
          onSelect={() => space.id !== spaceId && onChange(space.id, space.name)}
        >
          {space.name}
        </MenuItem>
      ))}
      {spaces.length === 1 && <p class="audience-hint">Make or join a team to share notes.</p>}
    </Menu>
  );
}
