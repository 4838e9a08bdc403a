/** The PDFs that this tab is sending. They go on while the person moves about the app. */

import { signal } from "@preact/signals";
import type { FileView } from "../../shared/model/client";
import { newId } from "../../shared/model/ids";
import { href } from "../router";

const AT_ONCE = 2;
const LARGEST_MEGABYTES = 200;
const BUSY_PAUSE_SECONDS = 5;

export interface PdfUpload {
  key: string;
  content: File;
  /** Without one, the server finds the paper. */
  paperId?: string;
  state: "waiting" | "sending" | "sent" | "failed";
  sentBytes: number;
  /** Whether trying again may help. */
  passing?: boolean;
  error?: string;
  file?: FileView;
}

export const uploads = signal<PdfUpload[]>([]);
const requests = new Map<string, XMLHttpRequest>();

export const isPdf = ({ type, name }: File) => type === "application/pdf" || /\.pdf$/i.test(name);

export function uploadPdfs(contents: File[], paperId?: string): void {
  const added = contents.map((content): PdfUpload => {
    const upload = { key: newId(), content, paperId, sentBytes: 0 };
    const error = `This PDF is larger than ${LARGEST_MEGABYTES} MB.`;
    return content.size > LARGEST_MEGABYTES * 2 ** 20
      ? { ...upload, state: "failed", error }
      : { ...upload, state: "waiting" };
  });
  uploads.value = [...uploads.value, ...added];
  sendNext();
}

export function retryUpload(key: string): void {
  update(key, { state: "waiting", sentBytes: 0 });
  sendNext();
}

/** Stops those that are under way. */
export function clearUploads(): void {
  uploads.value = [];
  for (const request of requests.values()) request.abort();
}

function update(key: string, changes: Partial<PdfUpload>): void {
  uploads.value = uploads.value.map((one) => (one.key === key ? { ...one, ...changes } : one));
}

function sendNext(): void {
  const sending = uploads.value.filter(({ state }) => state === "sending");
  const waiting = uploads.value.filter(({ state }) => state === "waiting");
  for (const upload of waiting.slice(0, AT_ONCE - sending.length)) send(upload);
}

/** `fetch` cannot tell how much has been sent. */
function send({ key, content, paperId }: PdfUpload): void {
  const request = new XMLHttpRequest();
  requests.set(key, request);
  update(key, { state: "sending" });
  request.open("POST", href("/api/v1/files", { name: content.name, paper_id: paperId }));
  request.setRequestHeader("Content-Type", "application/pdf");
  request.setRequestHeader("X-Postil-Client", "web");
  request.responseType = "json";
  request.upload.onprogress = ({ loaded }) => update(key, { sentBytes: loaded });
  request.onloadend = () => {
    requests.delete(key);
    if (request.status === 429) {
      const seconds = Number(request.getResponseHeader("Retry-After")) || BUSY_PAUSE_SECONDS;
      setTimeout(retryUpload, 1000 * seconds, key);
      return;
    }
    update(key, outcomeOf(request));
    sendNext();
  };
  request.send(content);
}

function outcomeOf({ status, response }: XMLHttpRequest): Partial<PdfUpload> {
  if (status === 201 && response?.id) return { state: "sent", file: response };
  const unexplained =
    status === 413
      ? "This PDF is larger than a proxy before the server accepts."
      : "The Postil server cannot be reached.";
  const passing = ![400, 413, 415, 422].includes(status);
  return { state: "failed", error: response?.error?.message ?? unexplained, passing };
}

addEventListener("beforeunload", (event) => {
  if (uploads.value.some(({ state }) => state === "waiting" || state === "sending")) {
    event.preventDefault();
  }
});
