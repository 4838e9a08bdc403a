import { useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import { Button, count, Empty, Loading, useQuery, useRequest } from "../../shared/ui/base";
import { Page } from "../Page";
import { ChoosePdfs } from "./ChoosePdfs";
import { FileItem } from "./FileItem";
import { megabytes } from "./FileStatus";
import { OFFLINE_MEGABYTES, OfflineCopies } from "./offline-copies";
import { uploadPdfs } from "./uploads";

const AT_FIRST = 100;

export const needsAttention = (file: FileView) =>
  file.state === "failed" || file.candidate_ids.length > 0;

/** Every PDF that the account may read: those that need it first, then the newest. */
export function FilesPage() {
  const [shown, setShown] = useState(AT_FIRST);
  const account = useQuery("account");
  const files = useQuery("files")
    ?.toReversed()
    .sort((a, b) => Number(needsAttention(b)) - Number(needsAttention(a)));
  const copies = account && new OfflineCopies(account.id);
  const kept = useRequest(copies ? () => copies.uses() : null, [account?.id]);
  const keptBytes = (kept.data ?? []).reduce((sum, { size }) => sum + size, 0);
  if (!files) return <Loading />;
  return (
    <Page
      title="PDFs"
      lead={files.length > 0 && count(files.length, "PDF")}
      actions={<ChoosePdfs onChosen={uploadPdfs}>Add PDFs</ChoosePdfs>}
    >
      {files.length === 0 && (
        <Empty icon="file" title="No PDFs yet">
          Drop PDFs or a folder of them anywhere in Postil. Each finds its paper, and stays private
          until you share it.
        </Empty>
      )}
      <ul class="plain-list file-list">
        {files.slice(0, shown).map((file) => (
          <FileItem
            key={file.id}
            file={file}
            withPaper
            offline={kept.data?.some(({ sha256 }) => sha256 === file.sha256)}
          />
        ))}
      </ul>
      {files.length > shown && <Button onClick={() => setShown(2 * shown)}>Show more</Button>}
      {keptBytes > 0 && (
        <p class="muted small">
          This device keeps the PDFs that you opened last, to read offline: {megabytes(keptBytes)}{" "}
          of at most {OFFLINE_MEGABYTES} MB.{" "}
          <button
            type="button"
            class="link-button"
            onClick={() => copies?.erase().then(kept.reload)}
          >
            Remove these copies
          </button>
        </p>
      )}
    </Page>
  );
}
