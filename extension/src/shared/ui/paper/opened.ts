import type { Client } from "../../model/client";

/** Searches then rank the paper a little higher. Saved and listed papers need no such hint. */
export function recordOpening(client: Client, paperId: string): void {
  // A lost hint is not worth a message or a retry.
  client.request("POST", `/papers/${paperId}/opened`).catch(() => {});
}
