import "../ui/base/base.css";
import "./shell.css";
import { type ComponentChild, createContext, render } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Setup } from "../background/view-handlers";
import { ask } from "../platform/ask";
import { onNews, type Topic } from "../platform/news";
import { remoteClient } from "../platform/remote-client";
import { ClientContext, useRequest } from "../ui/base/hooks";
import { ErrorState } from "../ui/base/states";
import { Toasts } from "../ui/base/toast";

const SetupContext = createContext<Setup>({ connection: null, pairing: null, sites: [] });

export const useSetup = () => useContext(SetupContext);

/** A number that rises with each piece of news on the topic. */
export function useNews(topic: Topic): number {
  const [edition, setEdition] = useState(0);
  useLayoutEffect(() => onNews(topic, () => setEdition((last) => last + 1)), [topic]);
  return edition;
}

function Root({ children }: { children: ComponentChild }) {
  const edition = useNews("setup");
  const { data: setup, error, reload } = useRequest(() => ask("setup", null), [edition]);
  const accountId = setup?.connection?.account.id;
  const client = useMemo(() => (accountId ? remoteClient(accountId) : null), [accountId]);
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (!setup) return null;
  return (
    <SetupContext.Provider value={setup}>
      <ClientContext.Provider key={accountId} value={client}>
        {children}
        <Toasts />
      </ClientContext.Provider>
    </SetupContext.Provider>
  );
}

/** Starts one of the extension's pages. */
export function mount(page: ComponentChild): void {
  render(<Root>{page}</Root>, document.body);
}
