import { useMemo } from "preact/hooks";
import type { Member } from "../../shared/model/rows";
import { Avatar, Button, count, formatNumber, Icon, useMutate } from "../../shared/ui/base";
import { progressOf } from "./sort-and-filter";
import type { OpenList } from "./useList";

export function ProgressBar({ open: { entries, me, team } }: { open: OpenList }) {
  const { covered } = useMemo(() => progressOf(entries, me), [entries, me]);
  const share = `${formatNumber(covered)} of ${count(entries.length, "paper")}`;
  const text = `${share} read${team ? " by someone" : ""}`;
  return (
    <div class="list-coverage">
      <span>{text}</span>
      <progress aria-label={text} value={covered} max={entries.length || 1} />
    </div>
  );
}

/** How far the team has got, and each member. */
export function ListProgress({ open }: { open: OpenList }) {
  const { entries, me, members, space, team } = open;
  const mutate = useMutate();
  const { readBy } = useMemo(() => progressOf(entries, me), [entries, me]);
  const sharing = members.find(({ id }) => id === me)?.shares_status ?? true;
  const toggleSharing = () =>
    mutate([
      { name: "member.share_status", args: { space_id: space.id, shares_status: !sharing } },
    ]);
  return (
    <section class="list-progress" aria-label="Progress">
      <ProgressBar open={open} />
      {team && (
        <>
          <ul class="plain-list row grow">
            {members
              .filter((member) => member.active)
              .map((member) => (
                <Reader key={member.id} member={member} read={readBy.get(member.id) ?? 0} />
              ))}
          </ul>
          <Button variant="quiet" compact icon={sharing ? "eye" : "lock"} onClick={toggleSharing}>
            {sharing ? "Keep my status private" : "Share my status"}
          </Button>
        </>
      )}
    </section>
  );
}

function Reader({ member, read }: { member: Member; read: number }) {
  const { name, seat, shares_status } = member;
  const label = shares_status ? `${name} has read ${read}` : `${name} keeps their status private`;
  return (
    <li class="list-reader" title={label}>
      <Avatar name={name} seat={seat} label={label} />
      <span aria-hidden="true">
        {shares_status ? formatNumber(read) : <Icon name="lock" size={12} />}
      </span>
    </li>
  );
}
