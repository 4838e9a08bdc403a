import { useContext, useMemo, useState } from "preact/hooks";
import { addToList, setStatus } from "../../shared/model/changes";
import type { Paper } from "../../shared/model/rows";
import { words } from "../../shared/store/tokenize";
import { Button } from "../../shared/ui/base/Button";
import { count } from "../../shared/ui/base/format";
import { useClient, useQuery } from "../../shared/ui/base/hooks";
import { ErrorState, Notice } from "../../shared/ui/base/states";
import { toast, toastError } from "../../shared/ui/base/toast";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import type { MentionedPaper } from "../platform/page-messages";
import { callWorker } from "../platform/rpc";
import { OpenPaper } from "../shell/PaperView";
import { keyOf, type MentionedRow, paperToSave, useMentionedRows } from "./mentioned-rows";
import { type ChosenList, SaveBar } from "./SaveBar";

/** A conference's index has thousands. */
const ROWS_AT_ONCE = 200;

const textOf = ({ text, listed }: MentionedPaper) =>
  listed
    ? [listed.probe.title ?? listed.probe.abstract, ...(listed.probe.authors ?? [])].join(", ")
    : text;

export function MentionedList({ works }: { works: MentionedPaper[] }) {
  const client = useClient();
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const texts = useMemo(() => works.map((work) => words(textOf(work)).join(" ")), [works]);
  const wanted = words(filter);
  const passing = works.filter((_, at) => wanted.every((word) => texts[at]?.includes(word)));
  const { rows, error, offline, remember, retry } = useMentionedRows(passing.slice(0, limit));
  // Rows stay ticked while a filter hides them.
  const [ticked, setTicked] = useState(new Map<string, MentionedRow>());
  const [saving, setSaving] = useState(false);
  const ready = rows.filter(({ waiting }) => !waiting);

  function tick(some: MentionedRow[], on: boolean) {
    const next = new Map(ticked);
    for (const row of some) on ? next.set(keyOf(row.work), row) : next.delete(keyOf(row.work));
    setTicked(next);
  }

  async function save(list: ChosenList | null) {
    const saved = [...ticked.values()].map((row) => ({ ...row, ...paperToSave(row) }));
    const papers: Paper[] = saved.map(({ paper }) => paper);
    const ids = papers.map(({ id }) => id);
    const holdings = await client.query("holdings", ids);
    const changes = [
      ...[list, ...saved].flatMap((one) => one?.creation ?? []),
      ...ids.flatMap((id, at) => (holdings[at]?.reading ? [] : setStatus(id, "to_read"))),
      ...(list ? [addToList(list.id, ids)] : []),
    ];
    const known = saved.flatMap(({ paper, creation }) => (creation ? [] : paper));
    const reverse = await client.mutate(changes, known);
    for (const { work, paper } of saved) remember(work, paper);
    setTicked(new Map());
    const stubs = saved.flatMap(({ work, paper, creation }) =>
      creation && !work.listed ? paper.id : [],
    );
    void callWorker("fetchRecords", stubs);
    toast(`Saved ${count(ids.length, "paper")}${list ? ` into ${list.name}` : ""}`, {
      async undo() {
        await client.mutate(reverse, papers);
        if (!list?.creation || (await client.query("entries", list.id)).length) return;
        await client.mutate([{ name: "list.delete", args: { id: list.id } }]);
      },
    });
  }

  return (
    <>
      <div class="mentioned-tools row">
        <input
          type="checkbox"
          aria-label="Tick all that are shown"
          checked={ready.length > 0 && ready.every(({ work }) => ticked.has(keyOf(work)))}
          onChange={({ currentTarget }) => tick(ready, currentTarget.checked)}
        />
        <input
          class="grow"
          type="search"
          aria-label="Filter these papers"
          placeholder="Filter"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </div>
      {error && <ErrorState error={error} onRetry={retry} />}
      {offline && (
        <Notice tone="warning">
          Your server could not be asked about these.{" "}
          <Button compact onClick={retry}>
            Try again
          </Button>
        </Notice>
      )}
      <ul aria-label="Papers on this page" aria-busy={ready.length < rows.length}>
        {rows.map((row) => (
          <li key={keyOf(row.work)}>
            <input
              type="checkbox"
              aria-label={row.paper?.title ?? textOf(row.work)}
              disabled={row.waiting}
              checked={ticked.has(keyOf(row.work))}
              onChange={({ currentTarget }) => tick([row], currentTarget.checked)}
            />
            <Row row={row} />
          </li>
        ))}
      </ul>
      {passing.length === 0 && <p class="muted small">No paper on this page has these words.</p>}
      {passing.length > limit && (
        <Button variant="quiet" onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more
        </Button>
      )}
      {ticked.size > 0 && (
        <SaveBar
          label={saving ? "Saving…" : `Save ${ticked.size}`}
          disabled={saving}
          onSave={(list) => {
            setSaving(true);
            save(list)
              .catch(toastError)
              .finally(() => setSaving(false));
          }}
        />
      )}
    </>
  );
}

function Row({ row: { work, paper, waiting } }: { row: MentionedRow }) {
  const open = useContext(OpenPaper);
  const claim = work.listed?.claim;
  const current = useQuery("holding", paper?.id ?? "")?.paper ?? paper;
  if (current) {
    return <PaperHit hit={current} onOpen={() => open?.({ paper: current, claim: null })} />;
  }
  return (
    <div class="paper-hit-text">
      {claim ? (
        <>
          <span class="paper-hit-title">
            <PaperTitle paper={claim} />
          </span>
          <PaperByline paper={claim} />
        </>
      ) : (
        <>
          <span class="mentioned-text">{work.text}</span>
          <span class="muted small">{waiting ? "Looking it up…" : "Not in your library"}</span>
        </>
      )}
    </div>
  );
}
