import "./team.css";
import { useState } from "preact/hooks";
import type { Space } from "../../shared/model/rows";
import { Avatar, Button, count, Empty, Icon, Loading, useQuery } from "../../shared/ui/base";
import { RichText } from "../../shared/ui/text/RichText";
import { ListDialog } from "../lists/ListDialog";
import { ProgressBar } from "../lists/ListProgress";
import { useList } from "../lists/useList";
import { Page } from "../Page";
import { NotOnDevice } from "../shell/NotFound";
import { Schedule } from "./Schedule";

export function TeamPage({ id }: { id: string }) {
  const spaces = useQuery("spaces");
  const team = spaces?.find((space) => space.id === id && space.kind === "team");
  if (!spaces) return <Loading />;
  if (!team)
    return <NotOnDevice thing="team">To join one, you need an invitation link.</NotOnDevice>;
  return <Team team={team} />;
}

function Team({ team }: { team: Space }) {
  const lists = useQuery("lists")?.filter(({ space_id }) => space_id === team.id);
  const members = useQuery("members", team.id)?.filter(({ active }) => active) ?? [];
  const [making, setMaking] = useState(false);
  const editable = team.role !== "viewer";
  return (
    <Page
      wide
      title={team.name}
      eyebrow="Team"
      actions={
        <>
          {editable && (
            <Button variant="primary" icon="plus" onClick={() => setMaking(true)}>
              New list
            </Button>
          )}
          <a class="button" href={`/teams/${team.id}/settings`}>
            <Icon name="team" />
            {team.role === "owner" ? "Invite and manage" : "Members and settings"}
          </a>
        </>
      }
    >
      <div class="team-columns">
        <div class="stack">
          {lists?.length === 0 ? (
            <Empty icon="list" title="No lists yet">
              A list is where the team gathers papers, votes on them and plans who presents.
            </Empty>
          ) : (
            <section aria-label="Lists" class="list-cards">
              {lists?.map((list) => (
                <ListCard key={list.id} id={list.id} />
              ))}
            </section>
          )}
          <Schedule spaceId={team.id} limit={12} />
          <Schedule spaceId={team.id} limit={6} past />
        </div>
        <section class="stack">
          <h2 class="eyebrow">{count(members.length, "member")}</h2>
          <ul class="plain-list stack small">
            {members.map(({ id, name, seat, role }) => (
              <li key={id} class="row">
                <Avatar name={name} seat={seat} />
                <span class="grow truncate">{name}</span>
                <span class="muted">{role}</span>
              </li>
            ))}
          </ul>
        </section>
      </div>
      {making && <ListDialog spaceId={team.id} onClose={() => setMaking(false)} />}
    </Page>
  );
}

function ListCard({ id }: { id: string }) {
  const open = useList(id);
  if (!open) return null;
  return (
    <a class="card list-card" href={`/lists/${id}`}>
      <h2>{open.list.name}</h2>
      <p class="muted small">
        <RichText text={open.list.description} />
      </p>
      <ProgressBar open={open} />
    </a>
  );
}
