import type { Client } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import type { Correction } from "../../shared/ui/paper/CorrectionNotice";
import type { Hit } from "../../shared/ui/paper/hit";

export interface Found extends Correction {
  query: string;
  hits: (Paper & Partial<Hit>)[];
  /** Why these are not the server's best results. */
  limited: "device" | "degraded" | null;
  /** These are keyword results, and semantic search may change them. */
  question?: boolean;
  /** No hit really fits the words. */
  weak?: boolean;
}

interface Reply extends Correction {
  weak?: boolean;
  hits: Hit[];
  degraded: boolean;
  question?: boolean;
}

/** How long a silent server may keep the device's own results from being shown. */
const PATIENCE_MS = 4000;

/** Searches the server, or failing that the papers on this device. */
export async function searchPapers(
  client: Client,
  query: string,
  limit: number,
  semantic = true,
): Promise<Found> {
  const asked = new URLSearchParams({ q: query, limit: String(limit) });
  if (!semantic) asked.set("meaning", "false");
  const reply = await Promise.race([
    client.request<Reply>("GET", `/search?${asked}`).catch((error) => {
      // The query itself was refused, and the user should read why.
      if (error.status >= 400 && error.status < 500 && error.status !== 401) throw error;
      return null;
    }),
    new Promise<null>((done) => setTimeout(done, PATIENCE_MS, null)),
  ]);
  if (reply) {
    const question = !semantic && reply.question;
    return { ...reply, query, limited: reply.degraded ? "degraded" : null, question };
  }
  // A round of sync finds out what is wrong, and the banner then says so.
  void client.sync();
  const held = await client.query("searchPapers", query, limit);
  return { query, hits: held.map(({ paper }) => paper), limited: "device" };
}
