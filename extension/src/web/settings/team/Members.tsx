import { useState } from "preact/hooks";
import type { Member, Role, Space } from "../../../shared/model/rows";
import { Avatar, ConfirmDialog, count, Menu, MenuItem, useMutate } from "../../../shared/ui/base";
import { Item, Section } from "../Section";
import { isOnlyOwner, ROLE_NAMES, ROLES } from "./roles";

export interface TeamProps {
  team: Space;
  members: Member[];
  me: Member;
}

type Question =
  { kind: "remove" | "hand over"; member: Member } | { kind: "step down"; role: Role };

export function Members({ team, members, me }: TeamProps) {
  const mutate = useMutate();
  const [question, setQuestion] = useState<Question>();
  const present = members.filter((member) => member.active).sort((a, b) => a.seat - b.seat);
  const departed = members.filter((member) => !member.active);

  function setRole(member: Member, role: Role) {
    if (role === member.role) return;
    if (member.id === me.id) return setQuestion({ kind: "step down", role });
    mutate([{ name: "member.set_role", args: { space_id: team.id, account_id: member.id, role } }]);
  }

  const controls = (member: Member) => (
    <Menu
      compact
      icon="chevron-down"
      class="role-menu"
      text={ROLES[member.role].label}
      label={`${ROLES[member.role].label}: change the role of ${member.name}`}
    >
      {ROLE_NAMES.map((role) => (
        <MenuItem key={role} checked={role === member.role} onSelect={() => setRole(member, role)}>
          {ROLES[role].label}
        </MenuItem>
      ))}
      {member.id !== me.id && (
        <>
          <hr />
          <MenuItem onSelect={() => setQuestion({ kind: "hand over", member })}>
            Hand the team over…
          </MenuItem>
          <MenuItem danger onSelect={() => setQuestion({ kind: "remove", member })}>
            Remove from team…
          </MenuItem>
        </>
      )}
    </Menu>
  );

  return (
    <Section
      title={count(present.length, "member")}
      lead={ROLE_NAMES.map((role) => ROLES[role].rights).join(" ")}
    >
      <ul class="items">
        {present.map((member) => (
          <Item
            key={member.id}
            mark={<Avatar name={member.name} seat={member.seat} />}
            title={
              <>
                {member.name} {member.id === me.id && <span class="chip">you</span>}
              </>
            }
            detail={!member.shares_status && "Keeps reading status private"}
          >
            {team.role === "owner" && !isOnlyOwner(member, members) ? (
              controls(member)
            ) : (
              <span class="muted small">{ROLES[member.role].label}</span>
            )}
          </Item>
        ))}
      </ul>
      {departed.length > 0 && (
        <p class="muted small">Former members: {departed.map(({ name }) => name).join(", ")}</p>
      )}
      {question && <Confirm {...{ team, me, question }} onClose={() => setQuestion(undefined)} />}
    </Section>
  );
}

function Confirm(props: { team: Space; me: Member; question: Question; onClose(): void }) {
  const { team, me, question, onClose } = props;
  const mutate = useMutate();
  if (question.kind === "step down") {
    const args = { space_id: team.id, account_id: me.id, role: question.role };
    return (
      <ConfirmDialog
        title={`Become ${ROLES[question.role].phrase}?`}
        action="Step down"
        onConfirm={() => mutate([{ name: "member.set_role", args }])}
        onClose={onClose}
      >
        <p>Only another owner can make you an owner again. Your invitation links stop working.</p>
      </ConfirmDialog>
    );
  }

  const { id: account_id, name } = question.member;
  if (question.kind === "hand over") {
    return (
      <ConfirmDialog
        title={`Hand the team to ${name}?`}
        action="Hand over"
        onConfirm={() => mutate([{ name: "team.hand_over", args: { id: team.id, account_id } }])}
        onClose={onClose}
      >
        <p>
          {name} becomes an owner, and you become an editor. Your invitation links stop working.
        </p>
      </ConfirmDialog>
    );
  }
  return (
    <ConfirmDialog
      title={`Remove ${name}?`}
      action="Remove"
      danger
      onConfirm={() => mutate([{ name: "member.remove", args: { space_id: team.id, account_id } }])}
      onClose={onClose}
    >
      <p>
        The team's lists and discussion are cleared from their devices. Their notes stay here under
        their name, and they get private copies.
      </p>
      <p class="muted">
        Their account cannot come back without a new invitation. If they know an open invitation or
        a list's public link, revoke that too.
      </p>
    </ConfirmDialog>
  );
}
