import { useEffect, useState } from "preact/hooks";
import { addToList } from "../../store/changes";
import type { Change } from "../../store/mutations";
import type { List, Paper } from "../../store/rows";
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
} from "../../ui/base";
import { LikenessName } from "../../ui/meaning/LikenessChoice";
import { PaperNotes } from "../../ui/notes/PaperNotes";
import { NewListDialog } from "../../ui/paper/ListMenu";
import { Standing } from "../../ui/paper/PaperHit";
import { useReadOnSight } from "../news/NewsProvider";
import { useTitle } from "../Page";
import { PaperHeading } from "../paper/PaperHeading";
import { useStatusCommands } from "../rows/status";
import {
  preferenceKey,
  RECENT,
  type Run,
  readRecent,
  type Scope,
  storeRecent,
  without,
  withSkipped,
} from "./run";
import { scopeName } from "./scope-name";
import { TriageBar } from "./TriageBar";
import { type Pass, usePass } from "./usePass";

export function Triage({ scope, resumed }: { scope: Scope; resumed: Run }) {
  const client = useClient();
  const mutate = useMutate();
  const { save } = useStatusCommands();
  const pass = usePass(scope, resumed.at);
  const [run, setRun] = useState(resumed);
  const [composeSignal, setComposeSignal] = useState(0);
  const [makingList, setMakingList] = useState(false);
  const list = useQuery("lists")?.find(({ id }) => id === run.list);
  const { paper, index, total, bounds } = pass;
  const mark = { index, paper: paper?.id ?? null };
  useTitle("Triage");
  const unreadIds = useReadOnSight(paper?.id);

  useEffect(() => {
    client.query("preference", RECENT).then((stored) => {
      const value = storeRecent([scope, ...without(readRecent(stored), scope)]);
      return mutate([{ name: "preference.set", args: { id: RECENT, value } }]);
    });
  }, []);
  useEffect(() => {
    if (paper === undefined) return;
    const value = { ...run, at: mark, total };
    mutate([{ name: "preference.set", args: { id: preferenceKey(scope), value } }]);
  }, [paper === undefined, mark.paper, run]);
  useEffect(() => scrollTo(0, 0), [mark.paper]);

  /** Moves on at once, so that the next key is about the next paper, and comes back on failure. */
  function settle(skipped: boolean, act?: (paper: Paper) => Promise<boolean>) {
    if (!paper) return;
    setRun((old) => withSkipped(old, mark, skipped));
    pass.step(1);
    act?.(paper).then((stored) => stored || pass.jump(mark));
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
    const undo = () => mutate([removal]).then(() => pass.jump(mark));
    toast(listed ? `Already on ${target.name}` : `Added to ${target.name}`, listed ? {} : { undo });
    return true;
  }

  const [first, end] = bounds;
  const standing = `${formatNumber(Math.min(index + 1, end) - first)} of ${formatNumber(end - first)}`;
  return (
    <div class="page wide triage">
      <header class="triage-progress">
        <a href="/triage">Triage</a>
        <span class="grow truncate">
          {scopeName(scope)}
          <LikenessName likeness={scope.like} />
        </span>
        {run.skipped[0] && <SkippedButton run={run} pass={pass} />}
        <span role="status">{total > 0 && standing}</span>
        <progress aria-label="Progress" value={Math.max(index - first, 0)} max={end - first || 1} />
      </header>
      {paper ? (
        <article class="stack">
          <PaperHeading key={paper.id} paper={paper} />
          <Links paper={paper} />
          <PaperNotes paper={paper} composeSignal={composeSignal} unreadIds={unreadIds} />
        </article>
      ) : paper === null ? (
        <Finished pass={pass} listId={list?.id} />
      ) : pass.error ? (
        <ErrorState error={pass.error} onRetry={pass.retry} />
      ) : (
        <Loading />
      )}
      <TriageBar
        list={list}
        enabled={Boolean(paper)}
        onPrevious={() => pass.step(-1)}
        onNext={() => settle(false)}
        onSkip={() => settle(true)}
        onSave={() => settle(false, (chosen) => save([chosen]))}
        onAdd={(target) => settle(false, (chosen) => addTo(target, chosen))}
        onNote={() => setComposeSignal(composeSignal + 1)}
        onChooseList={(id) => setRun({ ...run, list: id })}
        onNewList={() => setMakingList(true)}
      />
      {makingList && paper && (
        <NewListDialog
          papers={[paper]}
          onCreated={(id) => {
            setRun({ ...run, list: id });
            settle(false);
          }}
          onClose={() => setMakingList(false)}
        />
      )}
    </div>
  );
}

function SkippedButton({ run, pass }: { run: Run; pass: Pass }) {
  const [oldest] = run.skipped;
  return (
    <Button variant="quiet" compact icon="undo" onClick={() => oldest && pass.jump(oldest)}>
      {formatNumber(run.skipped.length)} skipped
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
      <Standing paperId={paper.id} />
    </div>
  );
}

function Finished({ pass, listId }: { pass: Pass; listId: string | undefined }) {
  const [first, end] = pass.bounds;
  if (end === first) {
    return <Empty icon="search" title="No paper matches this search" />;
  }
  const ways = (
    <>
      <a class="button primary" href={listId ? `/lists/${listId}` : "/library"}>
        {listId ? "Open the list" : "Open my library"}
      </a>
      <Button onClick={() => pass.jump({ index: first, paper: null })}>Start again</Button>
    </>
  );
  return (
    <Empty icon="read" title="That was the last one" actions={ways}>
      You have been through {count(end - first, "paper")}.
    </Empty>
  );
}
