import { useEffect, useState } from "preact/hooks";
import { addToList } from "../../shared/model/changes";
import type { Change } from "../../shared/model/mutations";
import type { List, Paper } from "../../shared/model/rows";
import {
  Button,
  count,
  Empty,
  ErrorState,
  formatNumber,
  Icon,
  Loading,
  toast,
  useClient,
  useMutate,
  useQuery,
  webUrl,
} from "../../shared/ui/base";
import { PaperNotes } from "../../shared/ui/notes/PaperNotes";
import { NewListDialog } from "../../shared/ui/paper/ListMenu";
import { SavedStateBadges } from "../../shared/ui/paper/PaperHit";
import { SimilarityOrderName } from "../../shared/ui/semantic/SimilarityOrderChoice";
import { useMarkReadWhenVisible } from "../news/NewsProvider";
import { useTitle } from "../Page";
import { PaperHeading } from "../paper/PaperHeading";
import { useStatusCommands } from "../rows/status";
import {
  preferenceKey,
  RECENT,
  readRecent,
  storeRecent,
  type TriageProgress,
  type TriageScope,
  without,
  withSkipped,
} from "./progress";
import { scopeName } from "./scope-name";
import { TriageBar } from "./TriageBar";
import { type TriageCursor, useTriage } from "./useTriage";

export function Triage({ scope, resumed }: { scope: TriageScope; resumed: TriageProgress }) {
  const client = useClient();
  const mutate = useMutate();
  const { save } = useStatusCommands();
  const cursor = useTriage(scope, resumed.at);
  const [progress, setProgress] = useState(resumed);
  const [composeSignal, setComposeSignal] = useState(0);
  const [makingList, setMakingList] = useState(false);
  const list = useQuery("lists")?.find(({ id }) => id === progress.list);
  const { paper, index, total, bounds } = cursor;
  const bookmark = { index, paper: paper?.id ?? null };
  useTitle("Triage");
  const unreadIds = useMarkReadWhenVisible(paper?.id);

  useEffect(() => {
    client.query("preference", RECENT).then((stored) => {
      const value = storeRecent([scope, ...without(readRecent(stored), scope)]);
      return mutate([{ name: "preference.set", args: { id: RECENT, value } }]);
    });
  }, []);
  useEffect(() => {
    if (paper === undefined) return;
    const value = { ...progress, at: bookmark, total };
    mutate([{ name: "preference.set", args: { id: preferenceKey(scope), value } }]);
  }, [paper === undefined, bookmark.paper, progress]);
  useEffect(() => scrollTo(0, 0), [bookmark.paper]);

  /** Moves on at once, so that the next key is about the next paper, and comes back on failure. */
  function settle(skipped: boolean, act?: (paper: Paper) => Promise<boolean>) {
    if (!paper) return;
    setProgress((old) => withSkipped(old, bookmark, skipped));
    cursor.step(1);
    act?.(paper).then((stored) => stored || cursor.jump(bookmark));
  }

  async function addTo(target: List, chosen: Paper): Promise<boolean> {
    const listed = (await client.query("holding", chosen.id))?.lists.some(
      ({ id }) => id === target.id,
    );
    if (!listed && !(await mutate([addToList(target.id, [chosen.id])], [chosen]))) return false;
    const removal: Change = {
      name: "entry.remove",
      args: { list_id: target.id, paper_ids: [chosen.id] },
    };
    const undo = () => mutate([removal]).then(() => cursor.jump(bookmark));
    toast(listed ? `Already on ${target.name}` : `Added to ${target.name}`, listed ? {} : { undo });
    return true;
  }

  const [first, end] = bounds;
  const positionLabel = `${formatNumber(Math.min(index + 1, end) - first)} of ${formatNumber(end - first)}`;
  return (
    <div class="page wide triage">
      <header class="triage-progress">
        <a href="/triage">Triage</a>
        <span class="grow truncate">
          {scopeName(scope)}
          <SimilarityOrderName likeness={scope.like} />
        </span>
        {progress.skipped[0] && <SkippedButton progress={progress} cursor={cursor} />}
        <span role="status">{total > 0 && positionLabel}</span>
        <progress aria-label="Progress" value={Math.max(index - first, 0)} max={end - first || 1} />
      </header>
      {paper ? (
        <article class="stack">
          <PaperHeading key={paper.id} paper={paper} />
          <Links paper={paper} />
          <PaperNotes paper={paper} composeSignal={composeSignal} unreadIds={unreadIds} />
        </article>
      ) : paper === null ? (
        <Finished cursor={cursor} listId={list?.id} />
      ) : cursor.error ? (
        <ErrorState error={cursor.error} onRetry={cursor.retry} />
      ) : (
        <Loading />
      )}
      <TriageBar
        list={list}
        enabled={Boolean(paper)}
        onPrevious={() => cursor.step(-1)}
        onNext={() => settle(false)}
        onSkip={() => settle(true)}
        onSave={() => settle(false, (chosen) => save([chosen]))}
        onAdd={(target) => settle(false, (chosen) => addTo(target, chosen))}
        onNote={() => setComposeSignal(composeSignal + 1)}
        onChooseList={(id) => setProgress({ ...progress, list: id })}
        onNewList={() => setMakingList(true)}
      />
      {makingList && paper && (
        <NewListDialog
          papers={[paper]}
          onCreated={(id) => {
            setProgress({ ...progress, list: id });
            settle(false);
          }}
          onClose={() => setMakingList(false)}
        />
      )}
    </div>
  );
}

function SkippedButton({ progress, cursor }: { progress: TriageProgress; cursor: TriageCursor }) {
  const [oldest] = progress.skipped;
  return (
    <Button variant="quiet" compact icon="undo" onClick={() => oldest && cursor.jump(oldest)}>
      {formatNumber(progress.skipped.length)} skipped
    </Button>
  );
}

function Links({ paper }: { paper: Paper }) {
  const pdf = webUrl(paper.pdf_url);
  return (
    <div class="row triage-links">
      <a class="button compact" href={`/papers/${paper.id}`}>
        Details
      </a>
      {pdf && (
        <a class="button compact" href={pdf} target="_blank" rel="noreferrer">
          <Icon name="file" size={14} /> PDF
        </a>
      )}
      <SavedStateBadges paperId={paper.id} />
    </div>
  );
}

function Finished({ cursor, listId }: { cursor: TriageCursor; listId: string | undefined }) {
  const [first, end] = cursor.bounds;
  if (end === first) {
    return <Empty icon="search" title="No paper matches this search" />;
  }
  const ways = (
    <>
      <a class="button primary" href={listId ? `/lists/${listId}` : "/library"}>
        {listId ? "Open the list" : "Open my library"}
      </a>
      <Button onClick={() => cursor.jump({ index: first, paper: null })}>Start again</Button>
    </>
  );
  return (
    <Empty icon="read" title="That was the last one" actions={ways}>
      You have been through {count(end - first, "paper")}.
    </Empty>
  );
}
