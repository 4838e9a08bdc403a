import { useState } from "preact/hooks";
import { savePaper } from "../../model/changes";
import type { PaperClaim } from "../../model/mutations";
import { Button } from "../base/Button";
import { useClient, useMutate, useRequest } from "../base/hooks";
import { Notice } from "../base/states";
import { PaperByline } from "./PaperByline";
import { PaperTitle } from "./PaperTitle";

type Found = PaperClaim & { source: string };

interface Props {
  /** An arXiv id, a DOI or a title. */
  text: string;
  onSaved?(paperId: string): void;
}

/** The way on from a paper that the library lacks. Nothing leaves the server before the click. */
export function ExternalLookup({ text, onSaved }: Props) {
  const client = useClient();
  const mutate = useMutate();
  const [asked, setAsked] = useState<string | null>(null);
  const find = () =>
    client.request<{ claims: Found[]; problems: string[] }>("POST", "/sources/find", { text });
  const { data, error, loading, reload } = useRequest(asked === text ? find : null, [text]);

  async function save(claim: Found) {
    const { id, changes } = savePaper(claim);
    if (await mutate(changes)) onSaved?.(id);
  }

  return (
    <div class="find-outside stack">
      {error && <Notice tone="error">{error.message}</Notice>}
      {!data && (
        <Button icon="globe" disabled={loading} onClick={error ? reload : () => setAsked(text)}>
          {loading ? "Asking arXiv and Crossref…" : "Find on arXiv and Crossref"}
        </Button>
      )}
      {data?.problems.map((problem) => (
        <Notice key={problem} tone="warning">
          {problem}
        </Notice>
      ))}
      {data?.claims.length === 0 && <Notice>No match was found there either.</Notice>}
      {data?.claims.map((claim, index) => (
        <div key={index} class="paper-hit">
          <div class="paper-hit-text">
            <span class="paper-hit-title">
              <PaperTitle paper={claim} />
            </span>
            <PaperByline paper={claim} />
            <span class="paper-standing">From {claim.source}</span>
          </div>
          <Button compact icon="bookmark" onClick={() => save(claim)}>
            Save
          </Button>
        </div>
      ))}
    </div>
  );
}
