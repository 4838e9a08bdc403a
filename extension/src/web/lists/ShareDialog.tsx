import type { ComponentChildren } from "preact";
import {
  Button,
  Dialog,
  ErrorState,
  Loading,
  Notice,
  useClient,
  useRequest,
} from "../../shared/ui/base";
import { CopyField } from "../forms/CopyField";
import { useAction } from "../forms/useAction";
import { SharingHelp } from "../settings/SharingHelp";
import type { OpenList } from "./useList";

type Kind = "public" | "calendar";
type Links = Record<Kind, string | null> & { suspended: Kind[]; loopback_only: boolean };

export function ShareDialog({ open, onClose }: { open: OpenList; onClose(): void }) {
  const { list, space, team } = open;
  const client = useClient();
  const path = `/lists/${list.id}/links`;
  const links = useRequest(async () => {
    // The list may have been made a moment ago, on this device.
    await client.sync();
    return client.request<Links>("GET", path);
  }, [path]);
  const action = useAction();

  const section = (kind: Kind, name: string, explanation: string) => (
    <LinkSection
      name={name}
      url={links.data?.[kind] ?? null}
      suspended={links.data?.suspended.includes(kind) ?? false}
      onChange={
        kind === "calendar" || space.role === "owner"
          ? (on) =>
              action.run(() =>
                client.request(on ? "PUT" : "DELETE", `${path}/${kind}`).then(links.reload),
              )
          : undefined
      }
    >
      {explanation}
    </LinkSection>
  );

  return (
    <Dialog title="Share this list" onClose={onClose} wide>
      {team && (
        <p>
          Everyone in {space.name} sees it.{" "}
          <a href={`/teams/${space.id}/settings`}>See the members</a>
        </p>
      )}
      {links.error && <ErrorState error={links.error} onRetry={links.reload} />}
      {!links.data && !links.error && <Loading />}
      {links.data && (
        <>
          {section(
            "public",
            "public link",
            "Anyone with it sees the list’s name, description and papers. They see no notes, remarks, votes or names.",
          )}
          {section(
            "calendar",
            "calendar feed",
            "Your own, to subscribe to in any calendar app. Anyone with it sees the presentation dates, papers and presenters.",
          )}
          {action.error && <Notice tone="error">{action.error}</Notice>}
          {links.data.loopback_only && (links.data.public || links.data.calendar) && (
            <SharingHelp />
          )}
        </>
      )}
    </Dialog>
  );
}

interface LinkSectionProps {
  name: string;
  url: string | null;
  suspended: boolean;
  onChange?(on: boolean): void;
  children: ComponentChildren;
}

function LinkSection({ name, url, suspended, onChange, children }: LinkSectionProps) {
  return (
    <section class="share-link stack">
      <div class="row">
        <h3 class="grow">{name}</h3>
        {onChange && (
          <Button compact variant={url ? "danger" : undefined} onClick={() => onChange(!url)}>
            {url ? "Revoke" : "Create"} {name}
          </Button>
        )}
      </div>
      <p class="muted small">
        {children} {!url && !onChange && "An owner can create one."}
      </p>
      {suspended && (
        <Notice tone="warning">
          Suspended: the server was restored from a backup, and cannot tell whether this had been
          revoked since.
        </Notice>
      )}
      {onChange && suspended && <Button onClick={() => onChange(true)}>Resume {name}</Button>}
      {url && <CopyField label={`Address of the ${name}`} value={url} />}
    </section>
  );
}
