/** Hits in the text of the PDFs that the account may read. */

import type { Paper } from "../../shared/model/rows";
import {
  count,
  Empty,
  ErrorState,
  Icon,
  Loading,
  type Requested,
  useClient,
  useDebounced,
  useRequest,
} from "../../shared/ui/base";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { Marked, type Marks } from "../../shared/ui/text/Marked";
import { href, withQuery } from "../router";
import { MAX_QUERY_LENGTH } from "./query";

const SHOWN = 30;
const DELAY_MS = 250;

interface FileHit {
  paper: Paper;
  file_id: string;
  page: number;
  snippet: string;
  marks: Marks;
  /** A few of the words that matched, as the page has them. */
  find: string;
}

export interface FoundInFiles {
  hits: FileHit[];
  degraded: boolean;
}

export function useFileSearch(words: string, hasFiles: boolean): Requested<FoundInFiles> {
  const client = useClient();
  const q = useDebounced(words.slice(0, MAX_QUERY_LENGTH), DELAY_MS);
  const address = href("/files/search", { q, limit: String(SHOWN) });
  return useRequest(hasFiles && q ? () => client.request<FoundInFiles>("GET", address) : null, [q]);
}

const addressOf = ({ file_id, page, find }: FileHit) =>
  href(`/read/${file_id}`, { page: String(page), find });

export function FileHits({ found, typed }: { found: Requested<FoundInFiles>; typed: string }) {
  const { data, error, reload } = found;
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (typed && !data) return <Loading />;
  if (!data?.hits.length) {
    return (
      <Empty icon="file" title={typed ? "No PDF matches" : "Search inside your PDFs"}>
        The whole text of your PDFs and your teams’ PDFs is searched. A scan has no text to search.
      </Empty>
    );
  }
  return (
    <ul class="plain-list" aria-label="Pages found">
      {data.degraded && (
        <li class="search-remark">The search engine is not ready, so typos count for now.</li>
      )}
      {[...new Set(data.hits.map(({ paper }) => paper.id))].map((id) => (
        <PaperPages key={id} hits={data.hits.filter(({ paper }) => paper.id === id)} />
      ))}
      {data.hits.length === SHOWN && (
        <li class="search-remark">These are the best {SHOWN}. Add a word to narrow them.</li>
      )}
    </ul>
  );
}

function PaperPages({ hits }: { hits: FileHit[] }) {
  const best = hits[0] as FileHit;
  return (
    <li class="note-hit stack">
      <a class="paper-link" href={addressOf(best)}>
        <PaperTitle paper={best.paper} />
      </a>
      <PaperByline paper={best.paper} />
      {hits.map((hit) => (
        <a key={hit.page} class="file-hit" href={addressOf(hit)}>
          <span class="muted small">Page {hit.page}</span>
          <span>
            <Marked text={hit.snippet} marks={hit.marks} />
          </span>
        </a>
      ))}
    </li>
  );
}

/** For a search that no paper's record answers well. */
export function FileHitsRemark({ found }: { found?: FoundInFiles }) {
  if (!found?.hits.length) return null;
  return (
    <p class="search-remark">
      <Icon name="file" size={14} /> These words are on{" "}
      <a href={withQuery({ in: "pdfs", page: null })}>
        {count(found.hits.length, "page")} of your PDFs
      </a>
      .
    </p>
  );
}
