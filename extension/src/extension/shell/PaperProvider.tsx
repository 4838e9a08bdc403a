import type { ComponentChild } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Client } from "../../shared/model/client";
import type { Paper, PaperRow } from "../../shared/model/rows";
import { ClientContext, useClient, useQuery } from "../../shared/ui/base/hooks";
import { mutateOn, type ResolvedPaper } from "../platform/resolved-paper";

interface Props {
  resolved: ResolvedPaper;
  children(paper: PaperRow): ComponentChild;
}

/** Gives views the paper as the device has it. If only the page knows it so far, the first
 * change that they make to it saves it too. */
export function PaperProvider({ resolved, children }: Props) {
  const client = useClient();
  const held = useQuery("holding", resolved.paper.id)?.paper;
  const unsaved = useRef<ResolvedPaper | null>(null);
  unsaved.current = resolved.claim && !held ? resolved : null;
  const scoped = useMemo<Client>(
    () => ({
      ...client,
      mutate(changes, papers) {
        const fresh = unsaved.current;
        const namesIt = fresh && papers?.some(({ id }) => id === fresh.paper.id);
        return namesIt ? mutateOn(client, fresh, changes) : client.mutate(changes, papers);
      },
    }),
    [client],
  );
  const { aliases = [], ...paper } = (held ?? resolved.paper) as Paper & Partial<PaperRow>;
  const earlierIds = [...aliases, resolved.pageId ?? paper.id].filter((id) => id !== paper.id);
  return (
    <ClientContext.Provider value={scoped}>
      {children({ ...paper, aliases: [...new Set(earlierIds)] })}
    </ClientContext.Provider>
  );
}
