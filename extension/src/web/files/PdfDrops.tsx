import "./files.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, count, Icon, toast, toastError, useClient, useQuery } from "../../shared/ui/base";
import { place } from "../router";
import { droppedFiles } from "./dropped";
import { FileStatus } from "./FileStatus";
import { OfflineCopies } from "./offline-copies";
import { clearUploads, isPdf, type PdfUpload, retryUpload, uploadPdfs, uploads } from "./uploads";

/** Takes PDFs that are dropped anywhere, and shows what becomes of each. */
export function PdfDrops() {
  const hovering = useDrops();
  useOfflineCopiesOfVisibleFiles();
  // The next account to sign in must not send what this one dropped.
  useEffect(() => clearUploads, []);
  return (
    <>
      {hovering && (
        <div class="pdf-drop-hint">
          <Icon name="upload" /> Drop PDFs to add them to your library
        </div>
      )}
      {uploads.value.length > 0 && <UploadPanel />}
    </>
  );
}

function useDrops(): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    function hover(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setHovering([...event.dataTransfer.items].some(({ type }) => type === "application/pdf"));
    }
    async function drop(event: DragEvent) {
      setHovering(false);
      if (event.dataTransfer) uploadPdfs((await droppedFiles(event.dataTransfer)).filter(isPdf));
    }
    /** Unless a view took the drop, the browser would open the file in place of the app. */
    function refuseOthers(event: DragEvent) {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0 || event.defaultPrevented) return;
      event.preventDefault();
      const isFolder = event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory;
      if (!isFolder && !files.some(isPdf)) toast("That is not a PDF. Other files go to Import.");
    }
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("dragover", hover, options);
    addEventListener("dragleave", (event) => event.relatedTarget || setHovering(false), options);
    addEventListener("drop", (event) => drop(event).catch(toastError), options);
    addEventListener("drop", refuseOthers, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return hovering;
}

function useOfflineCopiesOfVisibleFiles(): void {
  const accountId = useQuery("account")?.id;
  const hashes = useQuery("files")?.map(({ sha256 }) => sha256);
  useEffect(() => {
    if (accountId && hashes) void new OfflineCopies(accountId).keepOnly(hashes);
  }, [accountId, hashes?.join()]);
}

function UploadPanel() {
  const client = useClient();
  const [folded, setFolded] = useState(false);
  const { path } = place.value;
  const openedAt = useRef(path).current;
  useEffect(() => {
    // It would cover the notes of the PDF that was just opened.
    if (path !== openedAt && path.startsWith("/read/")) setFolded(true);
  }, [path]);
  const files = new Map(useQuery("files")?.map((file) => [file.id, file]));
  const all = uploads.value.map((upload) => ({
    upload,
    file: upload.file && (files.get(upload.file.id) ?? upload.file),
  }));
  const sent = all.filter(({ file }) => file).length;
  useEffect(() => void client.sync(), [sent]);
  const added = all.filter(({ file }) => file?.state === "ready").length;
  const failed = all.filter(({ upload, file }) => (file ?? upload).state === "failed").length;
  const doubtful = all.filter(({ file }) => file?.candidate_ids.length).length;
  const unsent = all.some(({ upload }) => upload.state === "waiting" || upload.state === "sending");
  const summary =
    added + failed < all.length
      ? [`Adding PDFs: ${added + failed} of ${all.length}`]
      : [
          `${count(added, "PDF")} added`,
          doubtful && `${doubtful} to check`,
          failed && `${failed} failed`,
        ];
  return (
    <section class="upload-panel" aria-label="Added PDFs">
      <header class="row">
        <strong class="grow" role="status">
          {summary.filter(Boolean).join(", ")}
        </strong>
        <Button
          variant="quiet"
          icon={folded ? "chevron-right" : "chevron-down"}
          label={folded ? "Show each PDF" : "Hide the list"}
          onClick={() => setFolded(!folded)}
        />
        <Button variant="quiet" compact onClick={clearUploads}>
          {unsent ? "Stop" : "Close"}
        </Button>
      </header>
      <ul class="plain-list file-list" hidden={folded}>
        {all.map(({ upload, file }) => (
          <li key={upload.key}>
            <span class="truncate muted small">{upload.content.name}</span>
            {file ? <FileStatus file={file} withPaper /> : <SendingStatus upload={upload} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

function SendingStatus({ upload }: { upload: PdfUpload }) {
  if (upload.state !== "failed") {
    return <progress aria-label="Sending" value={upload.sentBytes} max={upload.content.size} />;
  }
  return (
    <p class="file-error">
      {upload.error}{" "}
      {upload.passing && (
        <button type="button" class="link-button" onClick={() => retryUpload(upload.key)}>
          Try again
        </button>
      )}
    </p>
  );
}
