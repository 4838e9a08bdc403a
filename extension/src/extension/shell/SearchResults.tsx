import { useLayoutEffect } from "preact/hooks";
import { setStatus } from "../../shared/model/changes";
import { parseQuery } from "../../shared/model/filters";
import { webUrl } from "../../shared/ui/base/format";
import { useClient } from "../../shared/ui/base/hooks";
import { Icon } from "../../shared/ui/base/Icon";
import { Empty, ErrorState } from "../../shared/ui/base/states";
import { toast, toastError } from "../../shared/ui/base/toast";
import { CorrectionNotice } from "../../shared/ui/paper/CorrectionNotice";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { ServerSemanticNotice } from "../../shared/ui/semantic/SemanticNotice";
import { RichText } from "../../shared/ui/text/RichText";
import { mutateOn, type ResolvedPaper } from "../platform/resolved-paper";
import type { Found } from "../platform/search";
import { paperPage } from "../platform/web-app";
import { useServer } from "./banner-and-footer";
import type { NotedPaper } from "./matching-notes";

export const rowId = (index: number) => `result-${index}`;

const LIMITS = {
  device: "Only the papers on this device were searched.",
  degraded: "The server’s search engine is down, so only exact words match.",
};

export function useRowActions() {
  const client = useClient();
  const server = useServer();
  return {
    visit({ paper }: ResolvedPaper) {
      void chrome.tabs.create({ url: webUrl(paper.url) ?? paperPage(server, paper.id) });
    },
    async save(row: ResolvedPaper) {
      const { id } = row.paper;
      if ((await client.query("holding", id))?.reading) return toast("Already saved");
      await mutateOn(client, row, [setStatus(id, "to_read")]).catch(toastError);
    },
  };
}

interface Props {
  rows: Found["hits"];
  active: number;
  /** Undefined until something is typed. */
  found: Found | undefined;
  noted: Map<string, NotedPaper> | undefined;
  error: Error | undefined;
  /** Leaves out the advice for a first search. */
  quiet: boolean;
  onOpen(row: ResolvedPaper): void;
  onSearch(query: string): void;
}

export function SearchResults(props: Props) {
  const { rows, active, found, noted, error, quiet, onOpen, onSearch } = props;
  const client = useClient();
  useLayoutEffect(() => {
    document.getElementById(rowId(active))?.scrollIntoView({ block: "nearest" });
  }, [active, found]);

  async function openSaved(paperId: string) {
    const held = await client.query("holding", paperId);
    if (held) onOpen({ paper: held.paper, claim: null });
  }

  if (error) return <ErrorState error={error} />;
  const isWeak = Boolean(found?.weak) && rows.length > 0;
  const outside = found && (
    <ExternalLookup text={parseQuery(found.query).words} onSaved={openSaved} />
  );
  return (
    <>
      <CorrectionNotice class="results-note" reply={found} onSearch={onSearch} />
      {isWeak && (
        <div class="results-note stack">
          <p>Nothing in your library really fits. These papers come nearest.</p>
          {outside}
        </div>
      )}
      {found?.limited && <p class="results-note">{LIMITS[found.limited]}</p>}
      {!found && rows.length > 0 && <h2 class="eyebrow results-heading">Recently saved</h2>}
      {rows.length > 0 && (
        <div id="results" class="results" role="listbox" aria-label="Papers">
          {rows.map((paper, index) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the search box has the keys
            <div
              key={paper.id}
              id={rowId(index)}
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              onClick={() => onOpen({ paper, claim: null })}
            >
              <PaperHit
                hit={paper}
                active={index === active}
                detail={<NoteLine noted={noted?.get(paper.id)} />}
              />
            </div>
          ))}
        </div>
      )}
      {rows.length === 0 &&
        (found ? (
          <Empty icon="search" title="No paper found">
            Try fewer words, or other ones.
          </Empty>
        ) : (
          !quiet && (
            <Empty icon="search" title="Find a paper">
              A few words are enough, and typos are forgiven. Papers that you save will show here.
            </Empty>
          )
        ))}
      {found && found.limited !== "device" && (
        <div class="results-outside">
          {found.query.trim().includes(" ") && <ServerSemanticNotice />}
          {!isWeak && outside}
        </div>
      )}
    </>
  );
}

function NoteLine({ noted }: { noted: NotedPaper | undefined }) {
  if (!noted) return null;
  return (
    <p class="result-note">
      <Icon name="note" size={13} /> {noted.teammate && <strong>{noted.teammate}: </strong>}
      <RichText text={noted.excerpt} />
    </p>
  );
}
