import { Dialog, ErrorState, Loading, Notice, useClient, useRequest } from "../../shared/ui/base";
import { useAction } from "../forms/useAction";
import { BibliographySection } from "../lists/BibliographySection";
import type { Links } from "../lists/LinkSection";
import { useOnReturn } from "../useOnReturn";

export function BibliographyDialog({ onClose }: { onClose(): void }) {
  const client = useClient();
  const links = useRequest(() => client.request<Links>("GET", "/library/links"), []);
  useOnReturn(links.reload);
  const action = useAction();
  const change = (on: boolean) =>
    action.run(() =>
      client.request(on ? "PUT" : "DELETE", "/library/links/bibliography").then(links.reload),
    );
  return (
    <Dialog title="Cite from my library" onClose={onClose} wide>
      <p>
        This covers your whole library. Co-authors can read the address in Overleaf, so for a joint
        manuscript use Share on a list.
      </p>
      {links.error && <ErrorState error={links.error} onRetry={links.reload} />}
      {!links.data && !links.error && <Loading />}
      {links.data && <BibliographySection links={links.data} onChange={change} />}
      {action.error && <Notice tone="error">{action.error}</Notice>}
    </Dialog>
  );
}
