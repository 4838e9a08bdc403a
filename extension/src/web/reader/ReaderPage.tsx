/** The part of the reader that loads with the app: it waits for the file, then starts the rest. */

import "./reader.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { ApiError } from "../../shared/model/api-error";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { Empty, ErrorState, Loading, useClient, useQuery, useRequest } from "../../shared/ui/base";
import { FileStatus } from "../files/FileStatus";
import { OfflineCopies } from "../files/offline-copies";
import { NotFound } from "../shell/NotFound";
import { contentOf, startWorkerEarly, takeWorker } from "./loading";
import { asPlace, placeKey } from "./usePlace";

/** For an app that starts at a PDF's address: these load while its store opens. */
export function preloadReader(): void {
  startWorkerEarly();
  import("./Reader").catch(() => undefined);
}

export function ReaderPage({ id }: { id: string }) {
  const client = useClient();
  const account = useQuery("account");
  const stored = useQuery("file", id);
  // The row of a file that was uploaded a moment ago may still be on its way.
  const askServer = () => client.sync().then(() => client.request<FileView>("GET", `/files/${id}`));
  const asked = useRequest(stored === null ? askServer : null, [id]);
  const file = stored ?? asked.data;
  // A paper that merges or moves must not close the PDF while its new row is read.
  const paper = useRef<Paper>(undefined);
  paper.current = useQuery("holding", file?.paper_id ?? "")?.paper ?? paper.current;
  const back = file?.paper_id && (
    <a class="button" href={`/papers/${file.paper_id}`}>
      Go to the paper
    </a>
  );

  if (asked.error instanceof ApiError && asked.error.status === 404) {
    return <NotFound thing="PDF">It may be deleted, or not shared with you.</NotFound>;
  }
  if (asked.error) return <ErrorState error={asked.error} onRetry={asked.reload} />;
  if (file?.state === "failed") {
    return (
      <Empty icon="alert" title="This PDF cannot be read" actions={back}>
        {file.error}
      </Empty>
    );
  }
  if (file?.state === "pending") {
    return (
      <div class="state reader-waiting" role="status">
        <FileStatus file={file} />
      </div>
    );
  }
  if (!file?.sha256 || !account) return <Loading />;
  const ready = { ...file, sha256: file.sha256 };
  return <ReadyFile key={file.sha256} file={ready} paper={paper.current} accountId={account.id} />;
}

function ReadyFile(props: {
  file: FileView & { sha256: string };
  paper?: Paper;
  accountId: string;
}) {
  const { file, paper, accountId } = props;
  const copies = useMemo(() => new OfflineCopies(accountId), []);
  const stored = useQuery("preference", placeKey(file.sha256));
  const received = useSignal(0);
  const worker = useRef<Worker>(undefined);
  useLayoutEffect(() => () => worker.current?.terminate(), []);
  const { data, error, reload } = useRequest(async () => {
    worker.current?.terminate();
    const started = takeWorker();
    worker.current = started.worker;
    const load = async () => {
      const bytes = contentOf(file, copies, (count) => {
        received.value = count;
      });
      const [code, content] = await Promise.all([import("./Reader"), bytes]);
      return { Reader: code.Reader, content, pdf: await code.openPdf(started.worker, content) };
    };
    return Promise.race([load(), started.failure]);
  }, []);

  if (error instanceof ApiError && error.status === 0) {
    return (
      <Empty icon="offline" title="This PDF is not on this device">
        It opens when the server is back. PDFs that you have opened here can be read without it.
      </Empty>
    );
  }
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (!data || !paper || stored === undefined) {
    return (
      <div class="state loading reader-waiting" role="status">
        <label class="file-progress">
          Opening the PDF…
          <progress value={received} max={file.size ?? 1} />
        </label>
      </div>
    );
  }
  const { Reader, ...opened } = data;
  return <Reader {...opened} {...{ file, paper, accountId, copies }} stored={asPlace(stored)} />;
}
