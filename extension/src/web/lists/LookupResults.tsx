import { useState } from "preact/hooks";
import { addToList, claimPaper } from "../../shared/model/changes";
import { identify } from "../../shared/model/identifiers";
import type { Paper } from "../../shared/model/rows";
import {
  Button,
  count,
  formatNumber,
  Notice,
  toast,
  useMutate,
  webUrl,
} from "../../shared/ui/base";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import type { LookedUp } from "./lookup";
import type { Ignored } from "./references";
import type { OpenList } from "./useList";

const CANDIDATES_SHOWN = 3;

export interface PasteResults {
  resolved: LookedUp[];
  ignored: Ignored[];
}

interface LookupResultsProps extends PasteResults {
  open: OpenList;
  onBack(): void;
  /** Gets the texts that still name no paper, so that they are not lost. */
  onAdded(leftOver: string[]): void;
}

/** Shows every pasted line, beside the paper that it names or the reason why it names none. */
export function LookupResults({ open, resolved, ignored, onBack, onAdded }: LookupResultsProps) {
  const mutate = useMutate();
  const matched = resolved.flatMap(({ match }) => match ?? []);
  const matches = [...new Map(matched.map((paper) => [paper.id, paper])).values()];
  const unknown = resolved.filter(({ match }) => !match);
  const [ticked, setTicked] = useState(new Map(matches.map((paper) => [paper.id, paper])));
  const [settled, setSettled] = useState<string[]>([]);
  const listed = new Set(open.entries.map(({ paper }) => paper.id));
  const chosen = [...ticked.values()].filter(({ id }) => !listed.has(id));

  async function addChosen() {
    const ids = chosen.map(({ id }) => id);
    if (ids.length && !(await mutate([addToList(open.list.id, ids)], chosen))) return;
    if (ids.length) toast(`Added ${count(ids.length, "paper")}`);
    const unchosen = unknown.filter(
      ({ candidates }) => !candidates.some(({ id }) => ticked.has(id)),
    );
    onAdded(unchosen.map(({ text }) => text).filter((text) => !settled.includes(text)));
  }

  /** The server joins the link to its paper as soon as it knows one. */
  async function addLink(text: string) {
    const blank = { title: null, authors: [], abstract: null, venue: null, year: null };
    const url = webUrl(text) ?? null;
    const { id, change } = claimPaper({ ...blank, url, pdf_url: null, links: [text] });
    if (await mutate([change, addToList(open.list.id, [id])])) setSettled((old) => [...old, text]);
  }

  async function addFound(text: string, paperId: string) {
    if (await mutate([addToList(open.list.id, [paperId])])) setSettled((old) => [...old, text]);
  }

  const choice = (paper: Paper) => (
    <Choice
      key={paper.id}
      paper={paper}
      listed={listed.has(paper.id)}
      ticked={ticked.has(paper.id)}
      onToggle={() => {
        const next = new Map(ticked);
        if (!next.delete(paper.id)) next.set(paper.id, paper);
        setTicked(next);
      }}
    />
  );

  return (
    <>
      {resolved.some(({ offline }) => offline) && (
        <Notice tone="warning">
          The server is out of reach, so only this device was searched.
        </Notice>
      )}
      {matches.length > 0 && (
        <section class="stack" aria-label="Recognised">
          <h3 class="eyebrow">Recognised · {formatNumber(matches.length)}</h3>
          {matches.map((paper) => (
            <div key={paper.id}>
              {choice(paper)}
              {resolved
                .filter(({ match, text }) => match?.id === paper.id && text !== paper.title)
                .map(({ text }) => (
                  <p key={text} class="pasted-text muted small">
                    From: {text}
                  </p>
                ))}
            </div>
          ))}
        </section>
      )}
      {unknown.length > 0 && (
        <section class="stack" aria-label="Not recognised">
          <h3 class="eyebrow">Not recognised · {formatNumber(unknown.length)}</h3>
          {unknown.map(({ text, candidates, offline }) => (
            <div key={text} class="unrecognised stack">
              <p class="unrecognised-text">{text}</p>
              {settled.includes(text) ? (
                <p class="muted small">Added to the list.</p>
              ) : (
                <>
                  {candidates.length > 0 && <p class="muted small">Is it one of these?</p>}
                  {candidates.slice(0, CANDIDATES_SHOWN).map(choice)}
                  <div class="row">
                    {!offline && (
                      <ExternalLookup text={text} onSaved={(id) => addFound(text, id)} />
                    )}
                    {identify(text) && (
                      <Button icon="link" onClick={() => addLink(text)}>
                        Add the link as it is
                      </Button>
                    )}
                  </div>
                </>
              )}
            </div>
          ))}
        </section>
      )}
      {ignored.length > 0 && (
        <section class="stack" aria-label="Left out">
          <h3 class="eyebrow">Left out · {formatNumber(ignored.length)}</h3>
          {ignored.map(({ text, reason }, at) => (
            <p key={at} class="small">
              <span class="muted">{reason}:</span> {text}
            </p>
          ))}
        </section>
      )}
      <div class="dialog-actions sticky">
        <Button onClick={onBack}>Back</Button>
        <Button variant="primary" onClick={addChosen}>
          {chosen.length ? `Add ${count(chosen.length, "paper")}` : "Done"}
        </Button>
      </div>
    </>
  );
}

function Choice(props: { paper: Paper; listed: boolean; ticked: boolean; onToggle(): void }) {
  const { paper, listed } = props;
  return (
    <label class="paper-choice">
      <input
        type="checkbox"
        checked={listed || props.ticked}
        disabled={listed}
        onChange={props.onToggle}
      />
      <span class="grow">
        <span class="paper-link">
          <PaperTitle paper={paper} />
        </span>
        <PaperByline paper={paper} />
      </span>
      {listed && <span class="chip">On the list</span>}
    </label>
  );
}
