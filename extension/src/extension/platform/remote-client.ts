import type { Client } from "../../shared/model/client";
import { onWorkerEvent } from "./events";
import { queryCache } from "./query-cache";
import { callWorker } from "./rpc";
import type { RemoteMethod } from "./view-messages";

/** The store in the background worker, as one of the extension's pages sees it. Calls name the
 * account, so that a page left open cannot write into another that was connected meanwhile. */
export function remoteClient(accountId: string): Client {
  function remote<Method extends RemoteMethod>(method: Method): Client[Method] {
    const call = (...args: unknown[]) => {
      // JSON would turn an argument that was left out into null.
      const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1);
      return callWorker("client", { accountId, method, args: given });
    };
    return call as Client[Method];
  }
  const answers = queryCache(remote("query"));
  onWorkerEvent("library", answers.forget);
  const mutate = remote("mutate");
  return {
    query: answers.query,
    mutate: (changes, papers) => mutate(changes, papers).finally(answers.forget),
    request: remote("request"),
    sync: remote("sync"),
    settleUnsent: remote("settleUnsent"),
    saveDraft(id, draft) {
      answers.forget();
      return remote("saveDraft")(id, draft);
    },
    exportUnsent: remote("exportUnsent"),
    subscribe: (listener) => onWorkerEvent("library", listener),
  };
}
