import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../shared/ui/base/Button";
import { useClient, useDebounced, useRequest } from "../../shared/ui/base/hooks";
import { Icon } from "../../shared/ui/base/Icon";
import { recordOpening } from "../../shared/ui/paper/opened";
import { keywordsFirst, useHybridResults } from "../../shared/ui/semantic/hybrid-results";
import type { ResolvedPaper } from "../platform/resolved-paper";
import { callWorker } from "../platform/rpc";
import { searchPapers } from "../platform/search";
import { Banner, Footer } from "./banner-and-footer";
import { useMatchingNotes } from "./matching-notes";
import { useWorkerEvents } from "./mount";
import { OpenPaper, PaperView, useNotesModule } from "./PaperView";
import { rowId, SearchResults, useRowActions } from "./SearchResults";

const RESULTS = 20;
const RECENT = 8;
const TYPING_PAUSE_MS = 40;

interface Props {
  /** What the keys act on until something is typed or picked. */
  first?: ResolvedPaper | null;
  /** Shown in place of those, such as the tab's paper and its notes. */
  home?: ComponentChildren;
  /** Shown under `home`. It keeps its state while a search or a paper takes its place. */
  underHome?: ComponentChildren;
  /** When it changes, the search is cleared and `home` shows again. */
  homeKey?: unknown;
  /** Stands beside the search box. */
  tools?: ComponentChildren;
  /** Stands above the recently saved papers. */
  lead?(open: (paper: ResolvedPaper) => void): ComponentChildren;
  autofocus?: boolean;
}

/** A search box, its results, and the paper that was chosen. It all works from the keyboard. */
export function PaperSearch({ first, home, underHome, homeKey, tools, lead, autofocus }: Props) {
  const client = useClient();
  const input = useRef<HTMLInputElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const [text, setText] = useState("");
  const [active, setActive] = useState(-1);
  const [opened, setOpened] = useState<ResolvedPaper | null>(null);
  // A trailing space tells the server that the last word is finished.
  const typed = text.trimStart();
  const query = useDebounced(typed, TYPING_PAUSE_MS);
  const find = (semantic: boolean) => searchPapers(client, query, RESULTS, semantic);
  const search = useHybridResults(
    useRequest(query ? () => keywordsFirst(find) : null, [query]),
    () => find(true).then((blended) => (blended.limited === "device" ? null : blended)),
    () => (active > 0 ? active + 1 : 0),
  );
  const found = typed ? search.data : undefined;
  const edition = useWorkerEvents("library");
  const recent = useRequest(() => callWorker("recentlySaved", RECENT), [edition]).data;
  const [composeSignal, setComposeSignal] = useState(0);
  const actions = useRowActions();
  useNotesModule(text !== "");

  const resting = recent?.filter(({ id }) => id !== first?.paper.id) ?? [];
  const atHome = !typed && Boolean(home);
  const noted = useMatchingNotes(found?.query ?? "");
  const onlyNoted = [...(noted?.values() ?? [])]
    .map(({ paper }) => paper)
    .filter(({ id }) => !found?.hits.some((hit) => hit.id === id));
  const rows = found ? [...found.hits, ...onlyNoted] : atHome ? [] : resting;
  const picked = rows[active];
  const current = opened ?? (picked ? { paper: picked, claim: null } : found ? null : first);

  // Enter may be pressed before the results for the last letters are here.
  const [awaited, setAwaited] = useState<{ act(row: ResolvedPaper): void; seen: boolean } | null>(
    null,
  );
  const shown = !typed || found?.query === typed;
  const settled = shown && (awaited?.seen || !found?.question);
  useLayoutEffect(() => {
    if (!awaited || !settled) return;
    setAwaited(null);
    if (current) awaited.act(current);
  }, [awaited, settled]);

  function type(next: string) {
    setText(next);
    setActive(next.trim() ? 0 : -1);
    setOpened(null);
    setAwaited(null);
  }
  useLayoutEffect(() => type(""), [homeKey]);
  useLayoutEffect(() => {
    setComposeSignal(0);
    if (opened) body.current?.focus();
    else if (autofocus || text) input.current?.focus();
    body.current?.scrollTo(0, 0);
  }, [opened]);

  useEffect(() => {
    const hit = found?.hits.find(({ id }) => id === opened?.paper.id);
    if (hit?.mine && !hit.mine.status) recordOpening(client, hit.id);
  }, [opened]);

  function onSearchKey(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && rows.length) {
      setOpened(null);
      setActive(((active < 0 && step < 0 ? 0 : active) + step + rows.length) % rows.length);
    } else if (event.key === "Enter") {
      const chosen =
        event.ctrlKey || event.metaKey ? actions.visit : event.shiftKey ? actions.save : setOpened;
      setAwaited({ act: chosen, seen: shown });
    } else if (event.key === "Escape" && text) type("");
    else return;
    event.preventDefault();
  }

  function onPaperKey(event: KeyboardEvent) {
    const typing = (event.target as Element).closest("input, textarea, select, dialog");
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!opened || event.defaultPrevented || typing || modified) return;
    if (event.key === "n") setComposeSignal(composeSignal + 1);
    else if (event.key === "s") void actions.save(opened);
    else if (event.key === "o") actions.visit(opened);
    else if (["Escape", "Backspace", "/"].includes(event.key)) setOpened(null);
    else return;
    event.preventDefault();
  }
  useLayoutEffect(() => {
    addEventListener("keydown", onPaperKey);
    return () => removeEventListener("keydown", onPaperKey);
  });

  const listed = !opened && rows.length > 0;
  return (
    <OpenPaper.Provider value={setOpened}>
      <search class="finder-bar">
        {opened ? (
          <Button variant="quiet" icon="arrow-left" label="Back" onClick={() => setOpened(null)} />
        ) : (
          <Icon name="search" />
        )}
        <input
          ref={input}
          role="combobox"
          aria-label="Search papers"
          aria-expanded={listed}
          aria-controls={listed ? "results" : undefined}
          aria-activedescendant={listed && picked ? rowId(active) : undefined}
          placeholder="Search by title, author or idea"
          autocomplete="off"
          spellcheck={false}
          value={text}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onKeyDown={onSearchKey}
        />
        {tools}
      </search>
      <Banner />
      <main ref={body} class="shell-body" tabIndex={-1}>
        {opened ? (
          <PaperView key={opened.paper.id} resolved={opened} composeSignal={composeSignal} />
        ) : atHome ? (
          home
        ) : (
          <>
            {!typed && lead?.(setOpened)}
            <SearchResults
              rows={rows}
              active={active}
              found={found}
              noted={noted}
              error={search.error}
              quiet={Boolean(first) || !recent}
              onOpen={setOpened}
              onSearch={(next) => {
                type(next);
                input.current?.focus();
              }}
            />
          </>
        )}
        <div hidden={!atHome || !!opened}>{underHome}</div>
      </main>
      <Footer>
        {opened ? (
          <>
            <kbd>N</kbd> note <kbd>S</kbd> save <kbd>⌫</kbd> back
          </>
        ) : (
          current && (
            <>
              <kbd>↵</kbd> read <kbd>⇧↵</kbd> save
            </>
          )
        )}
      </Footer>
    </OpenPaper.Provider>
  );
}
