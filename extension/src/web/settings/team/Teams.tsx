import { useState } from "preact/hooks";
import type { Space } from "../../../shared/model/rows";
import { Button, count, Empty, Icon, useQuery } from "../../../shared/ui/base";
import { NewTeamDialog } from "../NewTeamDialog";
import { Item, Section } from "../Section";
import { ROLES } from "./roles";

export function Teams() {
  const teams = useQuery("spaces")?.filter((space) => space.kind === "team");
  const [creating, setCreating] = useState(false);
  if (!teams) return null;

  const newTeam = (
    <Button variant="primary" icon="plus" onClick={() => setCreating(true)}>
      New team
    </Button>
  );
  return (
    <>
      {teams.length ? (
        <Section title="Your teams" lead="To join another, open its invitation." actions={newTeam}>
          <ul class="items">
            {teams.map((team) => (
              <TeamItem key={team.id} team={team} />
            ))}
          </ul>
        </Section>
      ) : (
        <Empty icon="team" title="You are not in a team yet" actions={newTeam}>
          A team shares reading lists, votes on papers and discusses them. Make one, or open an
          invitation that someone has sent you.
        </Empty>
      )}
      {creating && <NewTeamDialog onClose={() => setCreating(false)} />}
    </>
  );
}

function TeamItem({ team }: { team: Space }) {
  const size = useQuery("members", team.id)?.filter((member) => member.active).length;
  return (
    <Item
      mark={<Icon name="team" size={18} />}
      title={<a href={`/teams/${team.id}`}>{team.name}</a>}
      detail={`${ROLES[team.role].label}${size ? ` · ${count(size, "member")}` : ""}`}
    >
      <a class="button compact" href={`/teams/${team.id}/settings`}>
        Members and settings<span class="visually-hidden"> of {team.name}</span>
      </a>
    </Item>
  );
}
