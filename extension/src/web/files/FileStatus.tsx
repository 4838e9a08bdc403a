import "./files.css";
import { useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import { Button, formatNumber, useQuery } from "../../shared/ui/base";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { MoveFileDialog } from "./MoveFileDialog";

export function megabytes(bytes: number): string {
  return `${formatNumber(Math.max(0.1, Math.round(bytes / 1e5) / 10))} MB`;
}

/** How far the server is with a file, or why it failed, or the question that it has. */
export function FileStatus({ file, withPaper }: { file: FileView; withPaper?: boolean }) {
  const paper = useQuery("holding", file.paper_id ?? "")?.paper;
  if (file.state === "failed") return <p class="file-error">{file.error}</p>;
  if (file.state === "pending") {
    const { sha256, received, size } = file;
    const label = sha256
      ? "Reading the PDF…"
      : `Fetching the PDF… ${received ? megabytes(received) : ""}`;
    const share = !sha256 && size ? { value: received ?? 0, max: size } : {};
    return (
      <label class="file-progress small muted">
        {label}
        <progress {...share} />
      </label>
    );
  }
  return (
    <>
      {withPaper && (
        <a class="file-paper" href={`/read/${file.id}`}>
          {paper ? <PaperTitle paper={paper} /> : file.name}
        </a>
      )}
      <PaperQuestion file={file} />
    </>
  );
}

export function PaperQuestion({ file }: { file: FileView }) {
  const [asking, setAsking] = useState(false);
  if (file.candidate_ids.length === 0) return null;
  return (
    <div class="notice warning file-question">
      <span class="grow">This may be a paper that Postil already has.</span>
      <Button compact onClick={() => setAsking(true)}>
        Choose its paper
      </Button>
      {asking && <MoveFileDialog file={file} onClose={() => setAsking(false)} />}
    </div>
  );
}
