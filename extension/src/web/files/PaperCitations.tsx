/** On a paper's page: the papers with PDFs here that cite it, and its own reference list. */

import "../../shared/ui/semantic/semantic.css";
import { useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { Button, count, useClient, useQuery, useRequest } from "../../shared/ui/base";
import { ListMenu } from "../../shared/ui/paper/ListMenu";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { href } from "../router";
import { SaveButton } from "../rows/status";
import { useFileToRead } from "./PaperFiles";
import { type FileReference, useReferences } from "./references";

const AT_FIRST = 5;

interface CitingPaper {
  paper: Paper;
  file_id: string;
  label: string | null;
  page: number;
}

/** Give it the paper's id as its key. */
export function PaperCitations({ paper }: { paper: Paper }) {
  const file = useFileToRead(paper.id);
  return (
    <>
      <CitedBy paper={paper} />
      {file?.state === "ready" && <References key={file.id} file={file} />}
    </>
  );
}

function CitedBy({ paper }: { paper: Paper }) {
  const client = useClient();
  const [all, setAll] = useState(false);
  const hasFiles = useQuery("files")?.some(({ state }) => state === "ready");
  const load = () => client.request<{ citing: CitingPaper[] }>("GET", `/papers/${paper.id}/citing`);
  const citing = useRequest(hasFiles ? load : null, []).data?.citing ?? [];
  if (citing.length === 0) return null;
  return (
    <section class="similar-papers" aria-label="Cited by">
      <h2 class="eyebrow">Cited by {citing.length} of your papers</h2>
      {citing.slice(0, all ? undefined : AT_FIRST).map(({ paper: other, file_id, label, page }) => (
        <PaperHit
          key={other.id}
          hit={other}
          href={`/papers/${other.id}`}
          detail={
            <a class="small" href={href(`/read/${file_id}`, { page: String(page) })}>
              Reference{label && ` ${label}`} on page {page}
            </a>
          }
        />
      ))}
      {!all && citing.length > AT_FIRST && (
        <Button variant="quiet" compact icon="chevron-down" onClick={() => setAll(true)}>
          All {citing.length}
        </Button>
      )}
    </section>
  );
}

function References({ file }: { file: FileView }) {
  const [all, setAll] = useState(false);
  const references = useReferences(file) ?? [];
  const known = references.filter(({ match }) => match);
  if (references.length === 0) return null;
  const shown = all ? references : (known.length ? known : references).slice(0, AT_FIRST);
  return (
    <section class="similar-papers" aria-label="References">
      <h2 class="eyebrow">
        {count(references.length, "reference")}
        {known.length > 0 && `, ${known.length} in Postil`}
      </h2>
      <ol class="plain-list reference-list">
        {shown.map((reference) => (
          <Reference key={references.indexOf(reference)} reference={reference} />
        ))}
      </ol>
      {shown.length < references.length && (
        <Button variant="quiet" compact icon="chevron-down" onClick={() => setAll(true)}>
          All {count(references.length, "reference")}
        </Button>
      )}
    </section>
  );
}

function Reference({ reference: { label, text, match } }: { reference: FileReference }) {
  return (
    <li>
      {label && <span class="muted small">[{label}]</span>}
      {match ? (
        <PaperHit hit={match} href={`/papers/${match.id}`}>
          <SaveButton paper={match} />
          <ListMenu papers={[match]} compact />
        </PaperHit>
      ) : (
        <p>
          {text} <a href={href("/", { q: text })}>Look up</a>
        </p>
      )}
    </li>
  );
}
