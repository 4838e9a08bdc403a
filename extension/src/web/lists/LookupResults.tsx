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

interface Tick {
  paper: Paper;
  /** The unrecognised line that it was chosen for. */
  text?: string;
}

const distinct = (papers: Paper[]) => [...new Map(papers.map((one) => [one.id, one])).values()];

/** Shows every pasted line, beside the paper that it names or the reason why it names none. */
export function LookupResults({ open, resolved, ignored, onBack, onAdded }: LookupResultsProps) {
  const mutate = useMutate();
  const matches = distinct(resolved.flatMap(({ match }) => match ?? []));
  const unknown = resolved.filter(({ match }) => !match);
  // A tick belongs to its line, since one paper may be offered for several.
  const [ticked, setTicked] = useState<Tick[]>(matches.map((paper) => ({ paper })));
  const [settled, setSettled] = useState<string[]>([]);
  const listed = new Set(open.entries.map(({ paper }) => paper.id));
  const chosen = distinct(ticked.map(({ paper }) => paper)).filter(({ id }) => !listed.has(id));

  async function addChosen() {
    const ids = chosen.map(({ id }) => id);
    if (ids.length && !(await mutate([addToList(open.list.id, ids)], chosen))) return;
    if (ids.length) toast(`Added ${count(ids.length, "paper")}`);
    const done = new Set([...settled, ...ticked.map(({ text }) => text)]);
    onAdded(unknown.map(({ text }) => text).filter((text) => !done.has(text)));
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

  function choice(paper: Paper, text?: string) {
    const others = ticked.filter((tick) => tick.paper.id !== paper.id || tick.text !== text);
    const isTicked = others.length < ticked.length;
    return (
      <Choice
        key={paper.id}
        paper={paper}
        listed={listed.has(paper.id)}
        fixed={listed.has(paper.id) && text === undefined}
        ticked={isTicked}
        onToggle={() => setTicked(isTicked ? others : [...others, { paper, text }])}
      />
    );
  }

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
                  {candidates.slice(0, CANDIDATES_SHOWN).map((paper) => choice(paper, text))}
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

interface ChoiceProps {
  paper: Paper;
  listed: boolean;
  fixed: boolean;
  ticked: boolean;
  onToggle(): void;
}

function Choice({ paper, listed, fixed, ticked, onToggle }: ChoiceProps) {
  return (
    <label class="paper-choice">
      <input type="checkbox" checked={ticked} disabled={fixed} onChange={onToggle} />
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
