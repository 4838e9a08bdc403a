/** Gets a PDF as the browser would, with the cookies of a subscription. */

const LARGEST_MEGABYTES = 200;
/** Readers look this far for the header. */
const HEADER_WITHIN_BYTES = 1024;

/** The browser gives no reason: the site may be down, or not one that Postil may read from. */
export class Unreachable extends Error {}

export interface Progress {
  received: number;
  size: number | null;
}

export function nameOf(url: string): string {
  const last = new URL(url).pathname.split("/").findLast(Boolean) ?? "paper";
  return `${last.replace(/\.pdf$/i, "").slice(-200)}.pdf`;
}

export async function download(url: string, onProgress: (now: Progress) => void): Promise<Blob> {
  const { host } = new URL(url);
  const response = await fetch(url, { credentials: "include" })
    // A site that is open to every origin may be read only without cookies.
    .catch(() => fetch(url, { credentials: "omit" }))
    .catch(() => Promise.reject(new Unreachable(`Postil could not get the PDF from ${host}.`)));
  if (!response.ok || !response.body) {
    throw new Error(`${host} did not give the PDF (status ${response.status}).`);
  }
  const size = Number(response.headers.get("Content-Length")) || null;
  const reader = response.body.getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let received = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    received += part.value.length;
    if (Math.max(received, size ?? 0) > LARGEST_MEGABYTES * 2 ** 20) {
      await reader.cancel();
      throw new Error(`This PDF is larger than ${LARGEST_MEGABYTES} MB.`);
    }
    onProgress({ received, size });
  }
  const content = new Blob(parts, { type: "application/pdf" });
  if (!(await content.slice(0, HEADER_WITHIN_BYTES).text()).includes("%PDF-")) {
    throw new Error(`${host} sent a page instead of the PDF. It may want you to sign in.`);
  }
  return content;
}
