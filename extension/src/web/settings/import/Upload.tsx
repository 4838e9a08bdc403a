import { useEffect, useState } from "preact/hooks";
import { Button, messageOf, Notice, useClient } from "../../../shared/ui/base";
import { ImportCard, JobCard } from "./JobCard";
import { type ImportOptions, type Job, uploadForPreview } from "./jobs";

interface UploadProps {
  file: File;
  target: string;
  options: ImportOptions;
  onOptions(options: ImportOptions): void;
  onConfirmed(): void;
  onClose(): void;
}

/** Sends one file, and then becomes the card of the job that previews it. */
export function Upload({ file, target, options, onOptions, onConfirmed, onClose }: UploadProps) {
  const client = useClient();
  const [sent, setSent] = useState(0);
  const [job, setJob] = useState<Job>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    const leaving = new AbortController();
    // The target may be a list that so far exists only on this device.
    client
      .sync()
      .then(() => uploadForPreview(file, target, options, setSent, leaving.signal))
      .then(setJob, (failure) => setError(messageOf(failure)));
    return () => leaving.abort();
  }, [file, target, options]);

  function previewWith(chosen: ImportOptions) {
    // If this fails, the old preview expires by itself.
    if (job) client.request("DELETE", `/imports/${job.id}`).catch(() => {});
    onOptions(chosen);
  }

  function detectEncoding() {
    const { encoding: _, ...others } = options;
    onOptions(others);
  }

  if (job)
    return (
      <JobCard
        first={job}
        options={options}
        onOptions={previewWith}
        onConfirmed={onConfirmed}
        onClose={onClose}
      />
    );
  return (
    <ImportCard name={file.name} detail={[error ? null : "uploading…"]}>
      {error ? (
        <Notice tone="error">{error}</Notice>
      ) : (
        <progress aria-label="Upload" value={sent} />
      )}
      <div class="row">
        {error && options.encoding && (
          <Button variant="primary" onClick={detectEncoding}>
            Back to the detected encoding
          </Button>
        )}
        <Button onClick={onClose}>{error ? "Close" : "Cancel"}</Button>
      </div>
    </ImportCard>
  );
}
