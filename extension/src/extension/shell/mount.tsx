import "../../shared/ui/base/base.css";
import "./shell.css";
import { type ComponentChild, createContext, render } from "preact";
import { useContext, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { ClientContext, useRequest } from "../../shared/ui/base/hooks";
import { ErrorState } from "../../shared/ui/base/states";
import { Toasts } from "../../shared/ui/base/toast";
import { WebAppOrigin } from "../../shared/ui/notes/QuoteSource";
import { onWorkerEvent, type Topic } from "../platform/events";
import { remoteClient } from "../platform/remote-client";
import { callWorker } from "../platform/rpc";
import type { Setup } from "../platform/view-messages";

const SetupContext = createContext<Setup>({
  connection: null,
  pairing: null,
  sites: [],
  alwaysRead: false,
});

export const useSetup = () => useContext(SetupContext);

/** A number that rises with each worker event on the topic. */
export function useWorkerEvents(topic: Topic): number {
  const [edition, setEdition] = useState(0);
  useLayoutEffect(() => onWorkerEvent(topic, () => setEdition((last) => last + 1)), [topic]);
  return edition;
}

function Root({ children }: { children: ComponentChild }) {
  const edition = useWorkerEvents("setup");
  const { data: setup, error, reload } = useRequest(() => callWorker("setup", null), [edition]);
  const accountId = setup?.connection?.account.id;
  const client = useMemo(() => (accountId ? remoteClient(accountId) : null), [accountId]);
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (!setup) return null;
  return (
    <SetupContext.Provider value={setup}>
      <ClientContext.Provider key={accountId} value={client}>
        <WebAppOrigin.Provider value={setup.connection?.server ?? ""}>
          {children}
        </WebAppOrigin.Provider>
        <Toasts />
      </ClientContext.Provider>
    </SetupContext.Provider>
  );
}

/** Starts one of the extension's pages. */
export function mount(page: ComponentChild): void {
  render(<Root>{page}</Root>, document.body);
}
