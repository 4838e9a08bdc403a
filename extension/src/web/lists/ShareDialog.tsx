import { Dialog, ErrorState, Loading, Notice, useClient, useRequest } from "../../shared/ui/base";
import { useAction } from "../forms/useAction";
import { SharingHelp } from "../settings/SharingHelp";
import { useOnReturn } from "../useOnReturn";
import { BibliographySection } from "./BibliographySection";
import { type LinkKind, LinkSection, type Links } from "./LinkSection";
import type { OpenList } from "./useList";

export function ShareDialog({ open, onClose }: { open: OpenList; onClose(): void }) {
  const { list, space, team } = open;
  const client = useClient();
  const path = `/lists/${list.id}/links`;
  const links = useRequest(async () => {
    // The list may have been made a moment ago, on this device.
    await client.sync();
    return client.request<Links>("GET", path);
  }, [path]);
  useOnReturn(links.reload);
  const action = useAction();

  const change = (kind: LinkKind) => (on: boolean) =>
    action.run(() => client.request(on ? "PUT" : "DELETE", `${path}/${kind}`).then(links.reload));

  const section = (kind: LinkKind, name: string, explanation: string) => (
    <LinkSection
      name={name}
      url={links.data?.[kind] ?? null}
      suspended={links.data?.suspended.includes(kind) ?? false}
      onChange={kind === "calendar" || space.role === "owner" ? change(kind) : undefined}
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
          <BibliographySection
            links={links.data}
            team={team ? space.name : undefined}
            onChange={change("bibliography")}
          />
          {action.error && <Notice tone="error">{action.error}</Notice>}
          {links.data.loopback_only && (links.data.public || links.data.calendar) && (
            <SharingHelp />
          )}
        </>
      )}
    </Dialog>
  );
}
