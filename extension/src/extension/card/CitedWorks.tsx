import { useEffect, useState } from "preact/hooks";
import { provisionalPaper } from "../../shared/model/claims";
import { newId } from "../../shared/model/ids";
import type { Paper } from "../../shared/model/rows";
import { Button } from "../../shared/ui/base/Button";
import { useClient, useQuery, useRequest } from "../../shared/ui/base/hooks";
import { ErrorState } from "../../shared/ui/base/states";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import type { Cited, MentionedPaper } from "../platform/page-messages";
import { callWorker } from "../platform/rpc";
import { searchPage } from "../platform/web-app";
import { useServer } from "../shell/banner-and-footer";
import { claimFor, LOOKUPS_AT_ONCE, type Matched, matchWorks } from "../shell/mentioned";
import { PaperProvider } from "../shell/PaperProvider";
import { Match } from "./Match";

/** The works that a citation stands for, by the page's own reference list. It never guesses. */
export function CitedWorks(props: Cited & { text: string; passive: boolean }) {
  const { hasList, text, passive } = props;
  const works = props.works.slice(0, LOOKUPS_AT_ONCE);
  const client = useClient();
  const server = useServer();
  // With no list to go by, what looks like a name and a year may be a title and a year.
  const asked: MentionedPaper[] =
    works.length || hasList ? works : [{ text, query: text, links: [] }];
  const { data, error, reload } = useRequest(
    asked.length ? () => matchWorks(client, asked) : null,
    [],
  );
  const [chosen, setChosen] = useState<Paper | null>(null);
  const only = asked.length === 1 && data?.[0]?.paper;

  if (only) return <Match paper={only} passive={passive} />;
  if (works.length === 0 && (hasList || data)) {
    return (
      <div class="card-text stack">
        <p>
          <strong>Postil cannot tell which work “{text}” cites.</strong>{" "}
          {hasList
            ? "No single entry of this page’s reference list fits."
            : "It found no reference list on this page."}
        </p>
        {/\p{L}/u.test(text) && (
          <a class="small" href={searchPage(server, text)} target="_blank" rel="noreferrer">
            Search your library for these words
          </a>
        )}
      </div>
    );
  }
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (chosen) {
    return (
      <>
        <Button
          variant="quiet"
          compact
          icon="arrow-left"
          class="card-back"
          onClick={() => setChosen(null)}
        >
          All {works.length} works
        </Button>
        <Match paper={chosen} />
      </>
    );
  }
  return (
    <ul class="cited-works" aria-label="Cited works" aria-busy={!data}>
      {asked.map((work, at) => (
        <li key={at}>
          {work.number && <span class="cited-number muted small">[{work.number}]</span>}
          {data ? (
            <CitedWork work={work} matched={data[at] as Matched} onOpen={setChosen} />
          ) : (
            <div class="paper-hit-text">
              <p class="cited-text">{work.text}</p>
              <p class="muted small">Looking it up…</p>
            </div>
          )}
        </li>
      ))}
      {props.works.length > works.length && (
        <li class="muted small">The side panel has the rest.</li>
      )}
    </ul>
  );
}

/** A work that the library lacks is saved as its entry describes it. */
function CitedWork(props: { work: MentionedPaper; matched: Matched; onOpen(paper: Paper): void }) {
  const { work, matched } = props;
  const [described] = useState(() => {
    const claim = claimFor(work);
    return { paper: provisionalPaper(newId(), claim), claim };
  });
  const [foundId, setFoundId] = useState("");
  const saved = useQuery("holding", described.paper.id)?.paper;
  const known = useQuery("holding", foundId)?.paper ?? matched.paper;
  useEffect(() => {
    if (saved) void callWorker("fetchRecords", [described.paper.id]);
  }, [!saved]);

  return (
    <PaperProvider resolved={known ? { paper: known, claim: null } : described}>
      {(paper) => (
        <>
          {known || saved ? (
            <PaperHit hit={paper} onOpen={() => props.onOpen(paper)} />
          ) : (
            <div class="paper-hit-text">
              <p class="cited-text">{work.text}</p>
              <p class="muted small">
                {matched.offline
                  ? "Your server cannot be asked about this."
                  : "Not in your library"}
              </p>
            </div>
          )}
          <PaperActions paper={paper} compact />
          {!(known || saved || matched.offline) && (
            <ExternalLookup text={work.query} onSaved={setFoundId} />
          )}
        </>
      )}
    </PaperProvider>
  );
}
