import type { Client } from "../store/client";
import type { Paper } from "../store/rows";
import type { Hit } from "../ui/paper/hit";

export interface Found {
  query: string;
  hits: (Paper & Partial<Hit>)[];
  /** Why these are not the server's best results. */
  limited: "device" | "degraded" | null;
}

/** How long a silent server may keep the device's own results from being shown. */
const PATIENCE_MS = 4000;

/** Searches the server, or failing that the papers on this device. */
export async function searchPapers(client: Client, query: string, limit: number): Promise<Found> {
  const path = `/search?${new URLSearchParams({ q: query, limit: String(limit) })}`;
  const reply = await Promise.race([
    client.request<{ hits: Hit[]; degraded: boolean }>("GET", path).catch((error) => {
      // The query itself was refused, and the user should read why.
      if (error.status >= 400 && error.status < 500 && error.status !== 401) throw error;
      return null;
    }),
    new Promise<null>((done) => setTimeout(done, PATIENCE_MS, null)),
  ]);
  if (reply) return { query, hits: reply.hits, limited: reply.degraded ? "degraded" : null };
  // A round of sync finds out what is wrong, and the banner then says so.
  void client.sync();
  const held = await client.query("searchPapers", query, limit);
  return { query, hits: held.map(({ paper }) => paper), limited: "device" };
}
