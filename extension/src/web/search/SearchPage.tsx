import "./search.css";
import { useEffect, useMemo, useState } from "preact/hooks";
import { ErrorState, Icon, Loading, useQuery } from "../../shared/ui/base";
import { CorrectionNotice } from "../../shared/ui/paper/CorrectionNotice";
import { useTitle } from "../Page";
import { navigate, place, withQuery } from "../router";
import { ExportMenu } from "../rows/ExportMenu";
import { useRows } from "../rows/useRows";
import { Tabs } from "../Tabs";
import { EmptyLibrary } from "./EmptyLibrary";
import { Facets } from "./Facets";
import { FileHits, FileHitsRemark, useFileSearch } from "./FileHits";
import { NoteHits } from "./NoteHits";
import { PaperHits } from "./PaperHits";
import { MAX_QUERY_LENGTH, wordsOf } from "./query";
import { focusSearchUnlessTouched, isInSearchBox, SearchBox } from "./SearchBox";
import { type Found, useNoteSearch, useSearch } from "./useSearch";

export function SearchPage() {
  const { query } = place.value;
  const q = query.get("q") ?? "";
  const page = Math.max(Math.trunc(Number(query.get("page"))) || 1, 1);
  const inNotes = query.get("in") === "notes";
  const hasFiles = useQuery("files")?.some(({ has_text }) => has_text) ?? false;
  const inFiles = query.get("in") === "pdfs";
  const inPapers = !inNotes && !inFiles;
  const papers = useSearch(q, page, (): number => (isInSearchBox() ? 0 : rows.focused + 1));
  const notes = useNoteSearch(q);
  const pages = useFileSearch(wordsOf(q), hasFiles);
  const found = papers.data;
  const rows = useRows(
    useMemo(
      () => (found && inPapers ? found.hits.map((paper) => ({ paper })) : []),
      [found, inPapers],
    ),
  );
  useTitle(q.trim().slice(0, 80) || "Search");

  // Enter can come before the answer to the last keystroke, and must not open an older hit.
  const [entered, setEntered] = useState<string | null>(null);
  const openFirst = () => rows.items[0] && navigate(`/papers/${rows.items[0].paper.id}`);
  useEffect(() => {
    if (entered === null || (entered === q && (found?.query !== q || found.question))) return;
    setEntered(null);
    if (entered === q) openFirst();
  }, [entered, found, q]);
  function enter() {
    if (!q || !matchMedia("(hover: hover)").matches) return;
    if (found?.query === q) openFirst();
    else setEntered(q);
  }

  if (found?.total === 0 && !found.query && !q && !found.onDevice) {
    return <EmptyLibrary lookAgain={() => papers.loading || papers.reload()} />;
  }
  const tabs = [
    { value: "", name: "Papers", size: found?.total },
    { value: "notes", name: "Notes", size: q.trim() ? notes.data?.hits.length : undefined },
    ...(hasFiles ? [{ value: "pdfs", name: "In PDFs", size: pages.data?.hits.length }] : []),
  ];
  const wholeSearch = found && found.total > 0 && !found.onDevice && q.length <= MAX_QUERY_LENGTH;
  return (
    <div class="page wide search-page">
      <h1 class="visually-hidden">Search</h1>
      <SearchBox onDown={() => rows.focus(0)} onEnter={enter} />
      <div class="search-results">
        <Tabs label="What to search" parameter="in" tabs={tabs}>
          {wholeSearch && inPapers && (
            <>
              <a class="button quiet compact" href={`/triage?${new URLSearchParams({ q })}`}>
                <Icon name="triage" size={14} />
                Triage these
              </a>
              <ExportMenu quiet source={() => exported(found)} />
            </>
          )}
        </Tabs>
        <MatchingLists words={wordsOf(q)} />
        <CorrectionNotice
          class="search-remark"
          reply={inNotes ? notes.data : inPapers ? found : undefined}
          onSearch={(typed) => {
            navigate(withQuery({ q: typed, page: null }));
            focusSearchUnlessTouched();
          }}
        />
        {inPapers && (found?.weak || found?.total === 0) && <FileHitsRemark found={pages.data} />}
        {inNotes ? (
          <NoteHits notes={notes} typed={q.trim()} />
        ) : inFiles ? (
          <FileHits found={pages} typed={hasFiles ? wordsOf(q) : ""} />
        ) : papers.error ? (
          <ErrorState error={papers.error} onRetry={papers.reload} />
        ) : found ? (
          <PaperHits found={found} rows={rows} page={page} />
        ) : (
          <Loading />
        )}
      </div>
      {inPapers && <Facets query={q} facets={found?.facets ?? {}} />}
    </div>
  );
}

/** One page of hits can hold a looked-up paper, which the same search on the server would miss. */
function exported({ query, hits, total }: Found) {
  return total <= hits.length ? { paper_ids: hits.map(({ id }) => id) } : { q: query };
}

function MatchingLists({ words }: { words: string }) {
  const typed = words.toLowerCase();
  const lists = useQuery("lists")?.filter(({ name }) => name.toLowerCase().includes(typed));
  if (typed.length < 3 || !lists?.length) return null;
  return (
    <p class="search-remark row">
      Lists:
      {lists.map(({ id, name }) => (
        <a key={id} class="chip" href={`/lists/${id}`}>
          <span class="truncate">{name}</span>
        </a>
      ))}
    </p>
  );
}
