import type { PageRequests, Reply } from "../platform/page-messages";

/** Asks the background worker. Rejects with a sentence fit to show. */
export async function callWorker<Type extends keyof PageRequests>(
  type: Type,
  args: PageRequests[Type]["args"],
): Promise<PageRequests[Type]["result"]> {
  let reply: Reply<PageRequests[Type]["result"]> | undefined;
  try {
    reply = await chrome.runtime.sendMessage({ type, args });
  } catch {
    // The extension was updated or switched off, and this copy of its script is cut off for good.
  }
  reply ??= { error: "Postil was updated or restarted. Reload this page to go on." };
  if ("error" in reply) throw new Error(reply.error);
  return reply.result;
}
