import { useEffect, useState } from "preact/hooks";
import { Button, messageOf, Notice, useClient } from "../../../shared/ui/base";
import { ImportCard, JobCard } from "./JobCard";
import { type Job, uploadForPreview } from "./jobs";

interface UploadProps {
  file: File;
  target: string;
  onConfirmed(): void;
  onClose(): void;
}

/** Sends one file, and then becomes the card of the job that previews it. */
export function Upload({ file, target, onConfirmed, onClose }: UploadProps) {
  const client = useClient();
  const [sent, setSent] = useState(0);
  const [job, setJob] = useState<Job>();
  const [error, setError] = useState<string>();

  useEffect(() => {
    const leaving = new AbortController();
    // The target may be a list that so far exists only on this device.
    client
      .sync()
      .then(() => uploadForPreview(file, target, setSent, leaving.signal))
      .then(setJob, (failure) => setError(messageOf(failure)));
    return () => leaving.abort();
  }, [file, target]);

  if (job) return <JobCard first={job} onConfirmed={onConfirmed} onClose={onClose} />;
  return (
    <ImportCard name={file.name} detail={[error ? null : "uploading…"]}>
      {error ? (
        <Notice tone="error">{error}</Notice>
      ) : (
        <progress aria-label="Upload" value={sent} />
      )}
      <div class="row">
        <Button onClick={onClose}>{error ? "Close" : "Cancel"}</Button>
      </div>
    </ImportCard>
  );
}
