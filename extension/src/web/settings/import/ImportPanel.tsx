import { useQuery } from "../../../shared/ui/base";
import { Section } from "../Section";
import { useResource } from "../useResource";
import { FetchVenue } from "./FetchVenue";
import { FileImport } from "./FileImport";
import { type CatalogueSummary, Samples } from "./Samples";

interface ImportPanelProps {
  /** A list's id, "library" or "catalogue". With it, the panel only takes files. */
  listId?: string;
  /** A file that has been dropped already. */
  file?: File;
  /** Called when papers have come or gone, once any report has been read. */
  onDone?(): void;
}

/** Every way in which this account can bring papers in. */
export function ImportPanel({ listId, file, onDone }: ImportPanelProps) {
  const account = useQuery("account");
  if (listId) return <FileImport target={listId} file={file} onDone={onDone} />;
  if (!account) return null;
  return (
    <>
      <Section title="Import a file">
        <FileImport file={file} onDone={onDone} />
      </Section>
      {account.admin && <AdminSources onDone={onDone} />}
    </>
  );
}

function AdminSources({ onDone }: { onDone?(): void }) {
  const catalogue = useResource<CatalogueSummary>("/catalogue");
  return (
    <>
      <FetchVenue onDone={onDone} />
      <Samples catalogue={catalogue} onDone={onDone} />
    </>
  );
}
