import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../../shared/model/api-error";
import { useClient } from "../../../shared/ui/base";

export interface Problem {
  where: string;
  reason: string;
}

export interface ImportOptions {
  encoding?: string;
  /** Brings back what an earlier import gave and has been removed since. */
  restore?: boolean;
}

export interface Job {
  id: string;
  name: string;
  format: string | null;
  /** "catalogue", "library" or a list's id. */
  target: string;
  /** True until the import is confirmed. */
  preview: boolean;
  state: "queued" | "running" | "previewed" | "done" | "failed";
  done: number;
  /** An estimate, until the end. */
  total: number | null;
  report: {
    added: number;
    merged: number;
    unchanged: number;
    /** Pairs that were sent to the review page. */
    doubtful: number;
    notes: number;
    skipped_count: number;
    /** The first thousand. */
    skipped: Problem[];
    /** Records that came in without some part. */
    warnings: Problem[];
    warning_count: number;
    /** Everything but papers, as in `{ tags: { added: 2, removed: 1 } }`. */
    kinds: Record<string, Record<string, number>>;
    /** Each column or field that was not used, with the number of records that have it. */
    unused: Record<string, number>;
    /** Empty for UTF-8. */
    encodings: { encoding: string; examples: string[] }[];
  };
  sample: string[];
  error: string | null;
  created_at: string;
}

const POLL_MS = 400;
const RETRY_MS = 3000;

export function isWorking(job: Job): boolean {
  return job.state === "queued" || job.state === "running";
}

/** Follows a job for as long as the server works on it. `pollError` is why updates stopped. */
export function useJob(first: Job) {
  const client = useClient();
  const [job, setJob] = useState(first);
  const [pollError, setPollError] = useState<ApiError>();
  const gone = pollError?.status === 404;

  useEffect(() => {
    if (!isWorking(job) || gone) return;
    let following = true;
    async function poll() {
      try {
        const latest = await client.request<Job>("GET", `/imports/${job.id}`);
        if (!following) return;
        setPollError(undefined);
        setJob(latest);
      } catch (error) {
        if (following) setPollError(error as ApiError);
      }
    }
    const timer = setTimeout(poll, pollError ? RETRY_MS : POLL_MS);
    return () => {
      following = false;
      clearTimeout(timer);
    };
  }, [job, pollError]);

  return { job, setJob, pollError };
}

/** Sends a file to be previewed. Only XMLHttpRequest reports an upload's progress. */
export function uploadForPreview(
  file: File,
  target: string,
  options: ImportOptions,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<Job> {
  const form = new FormData();
  form.set("target", target);
  form.set("preview", "true");
  for (const [name, value] of Object.entries(options)) form.set(name, String(value));
  form.set("file", file);
  return new Promise((resolve, reject) => {
    const upload = new XMLHttpRequest();
    upload.open("POST", "/api/v1/imports");
    upload.setRequestHeader("X-Postil-Client", "web");
    upload.responseType = "json";
    upload.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    upload.onloadend = () => {
      if (upload.status === 202 && upload.response) resolve(upload.response);
      else reject(uploadFailure(upload, file));
    };
    signal.addEventListener("abort", () => upload.abort());
    upload.send(form);
  });
}

function uploadFailure({ status, response }: XMLHttpRequest, file: File): ApiError {
  if (response?.error) return new ApiError(status, response.error.code, response.error.message);
  // A proxy refuses a large body in its own words, or by hanging up.
  const cause =
    status === 413
      ? "It is larger than the server accepts."
      : "The server may be out of reach, or the file may be too large or a folder.";
  return new ApiError(status, "unreachable", `${file.name} could not be sent. ${cause}`);
}
