import type { Member, Space } from "../../../shared/model/rows";
import { Empty, Loading, toast, useClient, useMutate, useQuery } from "../../../shared/ui/base";
import { Form } from "../../forms/Form";
import { Page } from "../../Page";
import { Section } from "../Section";
import { Invitations } from "./Invitations";
import { LeaveOrDelete } from "./LeaveOrDelete";
import { Members } from "./Members";
import { TeamChat } from "./TeamChat";
import { TeamNameField } from "./TeamNameField";

export function TeamSettings({ teamId }: { teamId: string }) {
  const account = useQuery("account");
  const spaces = useQuery("spaces");
  const members = useQuery("members", teamId);
  const connection = useQuery("status")?.connection;
  if (!account || !spaces || !members) return null;

  const team = spaces.find((space) => space.id === teamId && space.kind === "team");
  const me = members.find((member) => member.id === account.id);
  if (!team || !me) return connection === "connecting" ? <Loading /> : <NoSuchTeam />;

  const owner = team.role === "owner";
  return (
    <Page eyebrow={<a href={`/teams/${team.id}`}>{team.name}</a>} title="Members and settings">
      <Members team={team} members={members} me={me} />
      {owner && <Invitations team={team} />}
      <TeamChat team={team} />
      <StatusPrivacy team={team} me={me} />
      {owner && <Rename team={team} />}
      <LeaveOrDelete team={team} members={members} me={me} />
    </Page>
  );
}

function NoSuchTeam() {
  return (
    <Page title="Team not found">
      <Empty
        icon="team"
        title="You are not in this team"
        actions={
          <a class="button" href="/settings/teams">
            Your teams
          </a>
        }
      >
        It may have been deleted, or you may have left it. If you wrote notes there, you now have
        private copies.
      </Empty>
    </Page>
  );
}

function StatusPrivacy({ team, me }: { team: Space; me: Member }) {
  const mutate = useMutate();
  const share = (shares_status: boolean) =>
    mutate([{ name: "member.share_status", args: { space_id: team.id, shares_status } }]);
  return (
    <Section
      title="Your reading status"
      lead="The team can only ever see it for the papers on its own lists."
    >
      <label class="setting-switch">
        <input
          type="checkbox"
          checked={me.shares_status}
          onChange={(event) => share(event.currentTarget.checked)}
        />
        Show this team what I have read
      </label>
    </Section>
  );
}

function Rename({ team }: { team: Space }) {
  const client = useClient();

  async function rename({ name }: { name: string }) {
    await client.mutate([{ name: "team.rename", args: { id: team.id, name: name.trim() } }]);
    toast("Team renamed");
  }

  return (
    <Section title="Name">
      <Form inline action="Rename" variant="plain" onSubmit={rename}>
        <TeamNameField name={team.name} />
      </Form>
    </Section>
  );
}
