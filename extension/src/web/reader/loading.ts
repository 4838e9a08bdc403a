/** The worker and the PDF's bytes load side by side with the reader's code. */

import type { FileView } from "../../shared/model/client";
import { intercepted, send } from "../../shared/store/http";
import type { OfflineCopies } from "../files/offline-copies";
import { THIS_SERVER } from "../session";

/** The folder of pdf.js's worker, fonts and decoders. The build sets it. */
declare const PDFJS_FOLDER: string;

export const pdfjsAddress = (name: string) =>
  new URL(`${PDFJS_FOLDER}/${name}`, location.href).href;

/** A larger PDF is read in ranges, so that its first page does not wait for its last. */
const WHOLE_BYTES = 8e6;

let startedEarly: ReturnType<typeof startWorker> | undefined;

/** The reader reports a failure once it takes the worker. */
export function startWorkerEarly(): void {
  startedEarly = startWorker();
  startedEarly.failure.catch(() => undefined);
}

export function takeWorker(): ReturnType<typeof startWorker> {
  const started = startedEarly ?? startWorker();
  startedEarly = undefined;
  return started;
}

/** `failure` rejects if the worker cannot start, which pdf.js would wait for without end. */
export function startWorker(): { worker: Worker; failure: Promise<never> } {
  const worker = new Worker(pdfjsAddress("worker.js"), { type: "module" });
  const failure = new Promise<never>((_, reject) => {
    worker.onerror = () => reject(new Error("The PDF reader could not be loaded."));
  });
  return { worker, failure };
}

/** The bytes, or the address from which to read them. */
export async function contentOf(
  file: FileView & { sha256: string },
  copies: OfflineCopies,
  onReceived: (bytes: number) => void,
): Promise<Blob | string> {
  const kept = await copies.content(file.sha256);
  if (kept) return kept;
  const path = `/files/${file.id}/content`;
  if ((file.size ?? 0) > WHOLE_BYTES) {
    // Says why it cannot be read in the app's own words, where pdf.js would give a status code.
    await send(THIS_SERVER, "GET", `/files/${file.id}`);
    return `/api/v1${path}`;
  }
  const { body } = await send(THIS_SERVER, "GET", path);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, next) {
      received += part.length;
      onReceived(received);
      next.enqueue(part);
    },
  });
  const content = await new Response(body?.pipeThrough(counter)).blob();
  if (content.size !== file.size) throw intercepted();
  return content;
}
