import { useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { Button, toastError, useClient, useQuery } from "../../shared/ui/base";
import { href, navigate } from "../router";
import { useShortcuts } from "../shortcuts";
import { ChoosePdfs } from "./ChoosePdfs";
import { FileItem } from "./FileItem";
import { uploadPdfs } from "./uploads";

/** The server works the PDF's address out from these. */
const WITH_PDF = /^(?:arxiv|openreview):/;

/** The account's own newest PDF of the paper, or else a team's. Null if there is none. */
export function useFileToRead(paperId: string): FileView | null | undefined {
  const accountId = useQuery("account")?.id;
  const usable = useQuery("files", paperId)?.filter(({ state }) => state !== "failed");
  const own = usable?.findLast(({ owner_id }) => owner_id === accountId);
  return usable && (own ?? usable.at(-1) ?? null);
}

/** Opens the paper's PDF, which the server fetches first if there is none. */
export function ReadButton({ paper, teamId }: { paper: Paper; teamId?: string }) {
  const client = useClient();
  const [asking, setAsking] = useState(false);
  const file = useFileToRead(paper.id);
  const hasAddress = paper.pdf_url || paper.identifiers.some((one) => WITH_PDF.test(one));
  const offered = Boolean(file || (file === null && hasAddress));

  async function fetchPdf(): Promise<FileView> {
    // A paper that was saved a moment ago may not have reached the server.
    await client.sync();
    return client.request<FileView>("POST", "/files/fetch", { paper_id: paper.id });
  }

  async function read() {
    setAsking(true);
    try {
      navigate(href(`/read/${(file ?? (await fetchPdf())).id}`, { team: teamId }));
    } catch (error) {
      toastError(error);
    }
    setAsking(false);
  }

  useShortcuts({ o: offered && !asking && read });
  if (!offered) return null;
  return (
    <Button
      icon="file"
      variant="primary"
      title="Read the PDF here (o)"
      disabled={asking}
      onClick={read}
    >
      Read PDF
    </Button>
  );
}

export function PaperFiles({ paper }: { paper: Paper }) {
  const client = useClient();
  const files = useQuery("files", paper.id) ?? [];
  return (
    <section class="paper-files" aria-label="PDFs">
      <div class="row">
        <h2 class="eyebrow">PDFs</h2>
        <ChoosePdfs
          variant="quiet"
          compact
          onChosen={(chosen) => client.sync().then(() => uploadPdfs(chosen, paper.id))}
        >
          Add a PDF
        </ChoosePdfs>
      </div>
      <ul class="plain-list file-list">
        {files.map((file) => (
          <FileItem key={file.id} file={file} />
        ))}
      </ul>
    </section>
  );
}
