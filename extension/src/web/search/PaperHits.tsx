import { parseQuery } from "../../shared/model/filters";
import type { Paper } from "../../shared/model/rows";
import { count, Empty, formatNumber, Icon } from "../../shared/ui/base";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { ListMenu } from "../../shared/ui/paper/ListMenu";
import { SavedStateBadges } from "../../shared/ui/paper/PaperHit";
import { ServerSemanticNotice } from "../../shared/ui/semantic/SemanticNotice";
import { href, navigate, withQuery } from "../router";
import { PaperRow } from "../rows/PaperRow";
import { PaperRows } from "../rows/PaperRows";
import { SelectionBar } from "../rows/SelectionBar";
import { SaveButton, useStatusShortcuts } from "../rows/status";
import type { Rows } from "../rows/useRows";
import { filtersOf, wordsOf } from "./query";
import { type Found, PAGE_SIZE } from "./useSearch";

interface PaperHitsProps {
  found: Found;
  rows: Rows<{ paper: Paper }>;
  page: number;
}

export function PaperHits({ found, rows, page }: PaperHitsProps) {
  const words = wordsOf(found.query);
  const isWeak = Boolean(found.weak) && found.total > 0;
  const outside = (
    <ExternalLookup
      text={parseQuery(found.query).words}
      onSaved={(id) => navigate(`/papers/${id}`)}
    />
  );
  useStatusShortcuts(rows.targets);
  return (
    <>
      <p class="visually-hidden" role="status">
        {count(found.total, "paper")}
      </p>
      <SearchNotices found={found} />
      {isWeak && (
        <div class="search-remark stack">
          <p>Nothing in your library really fits. These papers come nearest.</p>
          {outside}
        </div>
      )}
      <PaperRows label="Papers found" rows={rows}>
        {({ paper }, index) => (
          <PaperRow
            paper={paper}
            index={index}
            rows={rows}
            href={`/papers/${paper.id}`}
            actions={
              <>
                <SaveButton paper={paper} />
                <ListMenu papers={[paper]} compact />
              </>
            }
          >
            {found.named?.id === paper.id && (
              <p class="search-match">
                <Icon name="check" size={13} /> This is the paper. {found.named.reason}
              </p>
            )}
            <SavedStateBadges paperId={paper.id} />
          </PaperRow>
        )}
      </PaperRows>
      {found.total === 0 && <NoHits found={found} />}
      {words.includes(" ") && !found.onDevice && <ServerSemanticNotice />}
      <Pager page={page} total={found.total} />
      {words && !found.onDevice && !found.named && !isWeak && (
        <div class="search-outside">
          {found.total > 0 && <p class="muted small">Not the paper that you want?</p>}
          {outside}
        </div>
      )}
      <SelectionBar rows={rows} />
    </>
  );
}

function SearchNotices({ found }: { found: Found }) {
  return (
    <>
      {found.onDevice && (
        <p class="search-remark">
          <Icon name="offline" size={14} /> No answer from the server. Searching only the papers on
          this device.
        </p>
      )}
      {found.degraded && (
        <p class="search-remark">
          <Icon name="info" size={14} /> The search engine is not ready, so results are slower and
          less exact for now.
        </p>
      )}
    </>
  );
}

function NoHits({ found: { query } }: { found: Found }) {
  const words = wordsOf(query);
  const filtered = filtersOf(query).length > 0;
  const unfiltered = (
    <a class="button" href={href("/", { q: words })}>
      Search without filters
    </a>
  );
  return (
    <Empty icon="search" title="No paper matches" actions={filtered && unfiltered}>
      {!filtered && "Try fewer words, or an author’s name."}
    </Empty>
  );
}

function Pager({ page, total }: { page: number; total: number }) {
  const pages = Math.ceil(total / PAGE_SIZE);
  if (pages <= 1 && page === 1) return null;
  const to = (wanted: number) => withQuery({ page: wanted > 1 ? String(wanted) : null });
  return (
    <nav class="pager" aria-label="Pages">
      {page > 1 && (
        <a class="button" rel="prev" href={to(Math.min(page - 1, pages))}>
          <Icon name="chevron-left" /> Previous
        </a>
      )}
      <span class="muted small">
        Page {formatNumber(page)} of {formatNumber(pages)}
      </span>
      {page < pages && (
        <a class="button" rel="next" href={to(page + 1)}>
          Next <Icon name="chevron-right" />
        </a>
      )}
    </nav>
  );
}
