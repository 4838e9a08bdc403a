import { useState } from "preact/hooks";
import type { ListView } from "../../shared/model/client";
import type { Space } from "../../shared/model/rows";
import { Button, classes, formatNumber, Icon, type IconName, useQuery } from "../../shared/ui/base";
import { useWaitingDrafts } from "../../shared/ui/notes/useDraft";
import { SyncIndicator } from "../../shared/ui/paper/SyncIndicator";
import { needsAttention } from "../files/FilesPage";
import { ListDialog } from "../lists/ListDialog";
import { useNews } from "../news/NewsProvider";
import { place } from "../router";
import { NewTeamDialog } from "../settings/NewTeamDialog";
import { AccountMenu } from "./AccountMenu";
import { Wordmark } from "./Wordmark";

export function Sidebar({ onShowShortcuts }: { onShowShortcuts(): void }) {
  const spaces = useQuery("spaces") ?? [];
  const lists = useQuery("lists") ?? [];
  const drafts = useWaitingDrafts().length;
  const unsent = useQuery("status")?.unsent;
  const doubtful = useQuery("files")?.filter(needsAttention).length;
  const { unread } = useNews();
  const [makingTeam, setMakingTeam] = useState(false);
  return (
    <div class="sidebar">
      <Wordmark />
      <nav aria-label="Main">
        <div>
          <NavLink href="/" icon="search" name="Search" />
          <NavLink href="/library" icon="bookmark" name="My library" />
          <NavLink href="/notes" icon="note" name="My notes" />
          <NavLink href="/files" icon="file" name="PDFs" badge={doubtful} />
          <NavLink href="/triage" icon="triage" name="Triage" />
          <NavLink href="/new" icon="bell" name="What’s new" badge={unread.length} />
          {!!drafts && <NavLink href="/drafts" icon="edit" name="Drafts" badge={drafts} />}
          {!!unsent && <NavLink href="/unsent" icon="alert" name="Not sent" badge={unsent} />}
        </div>
        {spaces.map((space) => (
          <SpaceLists
            key={space.id}
            space={space}
            lists={lists.filter((list) => list.space_id === space.id)}
          />
        ))}
        <div>
          <button
            type="button"
            class="side-link nav-link muted"
            onClick={() => setMakingTeam(true)}
          >
            <Icon name="team" />
            New team
          </button>
          <NavLink href="/bin" icon="trash" name="Bin" muted />
        </div>
      </nav>
      <footer>
        <AccountMenu onShowShortcuts={onShowShortcuts} />
        <SyncIndicator />
      </footer>
      {makingTeam && <NewTeamDialog onClose={() => setMakingTeam(false)} />}
    </div>
  );
}

function SpaceLists({ space, lists }: { space: Space; lists: ListView[] }) {
  const [making, setMaking] = useState(false);
  const team = space.kind === "team";
  const name = team ? space.name : "My lists";
  const address = `/teams/${space.id}`;
  return (
    <div>
      <div class="nav-heading eyebrow">
        {team ? (
          <a href={address} aria-current={currentIf(address)}>
            <span class="truncate">{name}</span>
            <Icon name="chevron-right" size={12} />
          </a>
        ) : (
          <span>{name}</span>
        )}
        {space.role !== "viewer" && (
          <Button
            variant="quiet"
            compact
            icon="plus"
            label={`New list in ${name}`}
            onClick={() => setMaking(true)}
          />
        )}
      </div>
      {lists.map(({ id, name, size }) => (
        <NavLink key={id} href={`/lists/${id}`} icon="list" name={name} size={size} />
      ))}
      {lists.length === 0 && <p class="nav-empty">No lists yet</p>}
      {making && <ListDialog spaceId={space.id} onClose={() => setMaking(false)} />}
    </div>
  );
}

function currentIf(address: string): "page" | "location" | undefined {
  const { path, query } = place.value;
  if (path === address) return "page";
  return `/lists/${query.get("list")}` === address ? "location" : undefined;
}

interface NavLinkProps {
  href: string;
  icon: IconName;
  name: string;
  size?: number;
  badge?: number;
  muted?: boolean;
}

function NavLink({ href, icon, name, size, badge, muted }: NavLinkProps) {
  return (
    <a
      class={classes("side-link nav-link", muted && "muted")}
      href={href}
      aria-current={currentIf(href)}
    >
      <Icon name={icon} />
      <span class="grow truncate" title={name}>
        {name}
      </span>
      {!!size && <span class="nav-size">{formatNumber(size)}</span>}
      {!!badge && <span class="badge">{badge > 99 ? "99+" : badge}</span>}
    </a>
  );
}
