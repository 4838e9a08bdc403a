import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { addToList } from "../../shared/model/changes";
import type { List, Paper } from "../../shared/model/rows";
import {
  Button,
  count,
  Empty,
  ErrorState,
  formatNumber,
  Icon,
  Loading,
  Notice,
  toast,
  useClient,
  useUndoable,
  webUrl,
} from "../../shared/ui/base";
import { PaperNotes } from "../../shared/ui/notes/PaperNotes";
import { NewListDialog } from "../../shared/ui/paper/ListMenu";
import { SavedStateBadges } from "../../shared/ui/paper/PaperHit";
import { SimilarityOrderName } from "../../shared/ui/semantic/SimilarityOrderChoice";
import { useEditableLists } from "../lists/useList";
import { useMarkReadWhenVisible } from "../news/NewsProvider";
import { useTitle } from "../Page";
import { PaperHeading } from "../paper/PaperHeading";
import { navigate, place } from "../router";
import { useStatusCommands } from "../rows/status";
import {
  decide,
  indexOf,
  type Mark,
  skippedIn,
  toPaper,
  toPrevious,
  toSkipped,
  toUnseen,
} from "./queue";
import { addressOf, scopeName, type TriageScope } from "./scope";
import { TriageBar } from "./TriageBar";
import { type Resumed, useCurrentPaper, useTriage } from "./useTriage";

export function Triage({ scope, resumed }: { scope: TriageScope; resumed: Resumed }) {
  const client = useClient();
  const undoable = useUndoable();
  const { save } = useStatusCommands();
  const triage = useTriage(scope, resumed, place.value.query.get("list"));
  const { queue, setQueue, setList } = triage;
  const { paper, error, reload } = useCurrentPaper(queue);
  const [composeSignal, setComposeSignal] = useState(0);
  const [makingList, setMakingList] = useState(false);
  const list = useEditableLists().find(({ id }) => id === triage.list);
  const { at } = queue;
  useTitle("Triage");
  const unreadIds = useMarkReadWhenVisible(paper?.id);

  // The address's list is only the first choice. If it stayed, Back would undo a later one.
  useLayoutEffect(() => navigate(addressOf(scope), { replace: true }), []);
  useEffect(() => scrollTo(0, 0), [at]);

  const comeBack = () => at && setQueue((old) => toPaper(old, at));

  /** Moves on at once, so that the next key is about the next paper, and comes back on failure. */
  function settle(mark: Mark, act?: (paper: Paper) => Promise<boolean>) {
    if (paper === undefined) return;
    setQueue((old) => (old.at === at ? decide(old, mark) : old));
    if (paper) act?.(paper).then((stored) => stored || comeBack());
  }

  async function addTo(target: List, chosen: Paper): Promise<boolean> {
    const listed = (await client.query("holding", chosen.id))?.lists.some(
      ({ id }) => id === target.id,
    );
    if (!listed) {
      return undoable(
        `Added to ${target.name}`,
        [addToList(target.id, [chosen.id])],
        [chosen],
        comeBack,
      );
    }
    toast(`Already on ${target.name}`);
    return true;
  }

  const [index, total, skipped] = [indexOf(queue), queue.papers.length, skippedIn(queue).length];
  const positionLabel = `${formatNumber(Math.min(index + 1, total))} of ${formatNumber(total)}`;
  return (
    <div class="page wide triage">
      <header class="triage-progress">
        <a href="/triage">Triage</a>
        <span class="grow truncate">
          {scopeName(scope)}
          <SimilarityOrderName to={scope.like?.to} />
        </span>
        {index < queue.marks.size && (
          <Button variant="quiet" compact icon="arrow-right" onClick={() => setQueue(toUnseen)}>
            Back to my place
          </Button>
        )}
        {skipped > 0 && (
          <Button variant="quiet" compact icon="undo" onClick={() => setQueue(toSkipped)}>
            {formatNumber(skipped)} skipped
          </Button>
        )}
        <span role="status">{total > 0 && positionLabel}</span>
        <progress aria-label="Progress" value={queue.marks.size} max={total || 1} />
      </header>
      {triage.notice && <Notice>{triage.notice}</Notice>}
      {paper ? (
        <article class="stack">
          <PaperHeading key={paper.id} paper={paper} />
          <Links paper={paper} />
          <PaperNotes paper={paper} composeSignal={composeSignal} unreadIds={unreadIds} />
        </article>
      ) : at === null ? (
        <Finished total={total} listId={list?.id} onStartAgain={triage.startAgain} />
      ) : paper === null ? (
        <Empty
          title="This paper is no longer available"
          actions={<Button onClick={() => settle("seen")}>Go on</Button>}
        />
      ) : error ? (
        <ErrorState error={error} onRetry={reload} />
      ) : (
        <Loading />
      )}
      <TriageBar
        list={list}
        enabled={Boolean(paper)}
        onPrevious={() => setQueue(toPrevious)}
        onNext={() => settle("seen")}
        onSkip={() => settle("skipped")}
        onSave={() => settle("seen", (chosen) => save([chosen]))}
        onAdd={(target) => settle("seen", (chosen) => addTo(target, chosen))}
        onNote={() => setComposeSignal(composeSignal + 1)}
        onChooseList={setList}
        onNewList={() => setMakingList(true)}
      />
      {makingList && paper && (
        <NewListDialog
          papers={[paper]}
          onCreated={(id) => {
            setList(id);
            settle("seen");
          }}
          onClose={() => setMakingList(false)}
        />
      )}
    </div>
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

function Finished(props: { total: number; listId: string | undefined; onStartAgain(): void }) {
  const { total, listId } = props;
  if (total === 0) {
    return <Empty icon="search" title="No paper of this search falls to you" />;
  }
  const ways = (
    <>
      <a class="button primary" href={listId ? `/lists/${listId}` : "/library"}>
        {listId ? "Open the list" : "Open my library"}
      </a>
      <Button onClick={props.onStartAgain}>Start again</Button>
    </>
  );
  return (
    <Empty icon="read" title="That was the last one" actions={ways}>
      You have been through {count(total, "paper")}.
    </Empty>
  );
}
