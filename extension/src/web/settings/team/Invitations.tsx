import { useState } from "preact/hooks";
import type { Role, Space } from "../../../shared/model/rows";
import {
  Button,
  count,
  Field,
  formatDateTime,
  Icon,
  Notice,
  toastError,
  useClient,
  useQuery,
  useRequest,
} from "../../../shared/ui/base";
import { CopyField } from "../../forms/CopyField";
import { Form } from "../../forms/Form";
import { Item, Section } from "../Section";
import { SharingHelp } from "../SharingHelp";
import { ROLE_NAMES, ROLES } from "./roles";

interface Invitation {
  id: string;
  role: Role;
  invited_by: string;
  expires_at: string;
  uses: number;
  suspended: boolean;
}

interface NewInvitation extends Invitation {
  link: string;
  loopback_only: boolean;
}

const LIFETIMES_IN_DAYS = [1, 7, 30];

export function Invitations({ team }: { team: Space }) {
  const client = useClient();
  const path = `/teams/${team.id}/invitations`;
  const [created, setCreated] = useState<NewInvitation>();
  const [role, setRole] = useState("editor");
  const [days, setDays] = useState(7);
  const headcount = useQuery("members", team.id)?.filter((member) => member.active).length;

  // A team that was made a moment ago may not have reached the server, hence the syncs.
  const open = useRequest(async () => {
    await client.sync();
    return (await client.request<{ invitations: Invitation[] }>("GET", path)).invitations;
  }, [path, headcount]);

  async function invite() {
    await client.sync();
    setCreated(await client.request<NewInvitation>("POST", path, { role, days }));
    open.reload();
  }

  async function revoke({ id }: Invitation) {
    await client.request("DELETE", `${path}/${id}`).finally(open.reload);
    if (id === created?.id) setCreated(undefined);
  }

  const resume = ({ id }: Invitation) =>
    client.request("POST", `${path}/${id}/resume`).finally(open.reload);

  return (
    <Section
      title="Invitations"
      lead="Anyone who has the link can join until it expires, and can make an account with it."
    >
      <Form inline action="Create invitation link" onSubmit={invite}>
        <Field label="Join as">
          <select value={role} onChange={(event) => setRole(event.currentTarget.value)}>
            {ROLE_NAMES.map((role) => (
              <option key={role} value={role}>
                {ROLES[role].label}
              </option>
            ))}
          </select>
        </Field>
        <Field label="Expires after">
          <select value={days} onChange={(event) => setDays(Number(event.currentTarget.value))}>
            {LIFETIMES_IN_DAYS.map((days) => (
              <option key={days} value={days}>
                {count(days, "day")}
              </option>
            ))}
          </select>
        </Field>
      </Form>
      {created && (
        <div class="card stack">
          <p role="status">Send this link to the people you invite. It is shown only now.</p>
          <CopyField label="Invitation link" value={created.link} />
          {created.loopback_only && <SharingHelp />}
        </div>
      )}
      {open.error && <Notice tone="warning">{open.error.message}</Notice>}
      {open.data && open.data.length > 0 && (
        <ul class="items">
          {open.data.map((invitation) => (
            <Item
              key={invitation.id}
              mark={<Icon name="link" size={18} />}
              title={`${ROLES[invitation.role].label} link from ${invitation.invited_by}`}
              detail={`${invitation.suspended ? "Suspended by a restore · " : ""}Expires ${formatDateTime(invitation.expires_at)} · ${invitation.uses} joined`}
            >
              {invitation.suspended && (
                <Button compact onClick={() => resume(invitation).catch(toastError)}>
                  Resume
                </Button>
              )}
              <Button compact onClick={() => revoke(invitation).catch(toastError)}>
                Revoke
              </Button>
            </Item>
          ))}
        </ul>
      )}
    </Section>
  );
}
