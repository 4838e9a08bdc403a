import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../../shared/model/api-error";
import type { Client } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { toast, toastError, useClient, useRequest } from "../../shared/ui/base";
import { href } from "../router";
import {
  loadMarks,
  loadProgress,
  marksFromOld,
  type Progress,
  remember,
  saveProgress,
} from "./progress";
import { indexOf, type Marks, type Queue, withShare } from "./queue";
import type { TriageScope } from "./scope";

/** How long resuming waits to hear whether another device got further. */
const SYNC_PATIENCE_MS = 1500;
/** So many papers are fetched before they are needed. */
const AHEAD = 12;

interface Share {
  paper_ids: string[];
  notice: string | null;
}

export interface Resumed {
  progress: Progress;
  share: Share;
  marks: Marks;
  savedMarks: Marks;
}

function fetchShare(client: Client, scope: TriageScope, { byPosition }: Progress): Promise<Share> {
  const { q, part, parts, like } = scope;
  const share = { part: String(part), parts: String(parts), by_position: String(byPosition) };
  return client.request(
    "GET",
    href("/triage", { q, ...share, like: like?.to, as_of: like?.as_of }),
  );
}

export async function resume(client: Client, scope: TriageScope): Promise<Resumed> {
  await Promise.race([client.sync(), new Promise((go) => setTimeout(go, SYNC_PATIENCE_MS))]);
  const { progress, old } = await loadProgress(client, scope);
  const savedMarks = await loadMarks(client, scope);
  const share = await fetchShare(client, scope, progress);
  const marks = old ? marksFromOld(old, progress, share.paper_ids) : savedMarks;
  return { progress, share, marks, savedMarks };
}

/** The queue and the chosen list, saved at every change. */
export function useTriage(scope: TriageScope, resumed: Resumed, firstList: string | null) {
  const client = useClient();
  const { progress, marks } = resumed;
  const [list, setList] = useState(firstList ?? progress.list);
  const [share, setShare] = useState(resumed.share);
  const [queue, setQueue] = useState(() =>
    withShare({ marks, at: progress.at, reviewing: progress.reviewing }, share.paper_ids),
  );

  const saving = useRef<Promise<Marks> | null>(null);
  useLayoutEffect(() => {
    const settings = { list, byPosition: progress.byPosition };
    saving.current = (saving.current ?? Promise.resolve(resumed.savedMarks)).then(async (saved) => {
      try {
        await saveProgress(client, scope, settings, queue, saved);
        return queue.marks;
      } catch (error) {
        toastError(error);
        return saved;
      }
    });
  }, [queue, list]);
  useEffect(() => void remember(client, scope).catch(toastError), []);

  // Papers may have arrived since the share was fetched.
  const finished = queue.at === null;
  const latest = useRequest(finished ? () => fetchShare(client, scope, progress) : null, []).data;
  useEffect(() => {
    if (!latest) return;
    setShare(latest);
    setQueue((old) => withShare(old, latest.paper_ids));
  }, [latest]);

  function startAgain() {
    setQueue(withShare({ marks: new Map(), at: null, reviewing: false }, share.paper_ids));
    toast("Started again", { undo: () => setQueue(queue) });
  }
  return { queue, setQueue, startAgain, list, setList, notice: share.notice };
}

/** The paper on the screen: undefined while it loads, and null if it has been deleted. */
export function useCurrentPaper(queue: Queue) {
  const client = useClient();
  const [requests] = useState(() => new Map<string, Promise<unknown>>());
  const [papers] = useState(() => new Map<string, Paper | null>());

  async function fetchPaper(id: string) {
    try {
      papers.set(id, await client.request<Paper>("GET", `/papers/${id}`));
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) return void papers.set(id, null);
      requests.delete(id);
      throw error;
    }
  }
  function load(id: string): Promise<unknown> {
    const request = requests.get(id) ?? fetchPaper(id);
    requests.set(id, request);
    return request;
  }

  const { at } = queue;
  const { error, reload } = useRequest(at ? () => load(at) : null, [at]);
  useLayoutEffect(() => {
    const index = indexOf(queue);
    // A failure shows when the reader gets to that paper.
    void Promise.allSettled(queue.papers.slice(Math.max(index - 1, 0), index + AHEAD).map(load));
  }, [at]);
  return { paper: at ? papers.get(at) : undefined, error, reload };
}
