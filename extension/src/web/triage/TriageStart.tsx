import { useState } from "preact/hooks";
import {
  Button,
  count,
  Field,
  formatNumber,
  Notice,
  useClient,
  useQuery,
  useRequest,
  useUndoable,
} from "../../shared/ui/base";
import { venueLabel } from "../../shared/ui/paper/label";
import {
  SimilarityOrderChoice,
  SimilarityOrderName,
} from "../../shared/ui/semantic/SimilarityOrderChoice";
import { Page } from "../Page";
import { navigate, place } from "../router";
import { venueQuery } from "../search/query";
import { changesToForget, loadProgress, NEW_PROGRESS, RECENT, readRecent } from "./progress";
import { addressOf, MAX_PARTS, scopeName, type TriageScope } from "./scope";

const VENUES_SHOWN = 12;

interface Catalogue {
  venues: { venue: string | null; year: number | null; count: number }[];
}

export function TriageStart() {
  const recent = readRecent(useQuery("preference", RECENT));
  const list = useQuery("list", place.value.query.get("list") ?? "");
  return (
    <Page
      title="Triage"
      lead="Go through a venue or a search one abstract at a time, from the keyboard. Postil keeps your place."
    >
      {list && <Notice>Papers that you add will go to “{list.name}”.</Notice>}
      {recent.length > 0 && (
        <section>
          <h2 class="eyebrow">Where you stopped</h2>
          {recent.map((scope) => (
            <Started key={addressOf(scope)} scope={scope} />
          ))}
        </section>
      )}
      <NewTriage />
    </Page>
  );
}

/** Keeps the list that a list's page asked to triage into. */
function addressWithList(scope: TriageScope): string {
  const list = place.value.query.get("list");
  return addressOf(scope) + (list ? `&list=${encodeURIComponent(list)}` : "");
}

function Started({ scope }: { scope: TriageScope }) {
  const client = useClient();
  const syncing = useQuery("status")?.syncing;
  const stored = useRequest(() => loadProgress(client, scope), [syncing]).data;
  const { seen, skipped, total } = stored?.progress ?? NEW_PROGRESS;
  const name = scopeName(scope);
  const undoable = useUndoable();
  const onForget = async () => undoable(`Forgot ${name}`, await changesToForget(client, scope));
  return (
    <div class="triage-run">
      <div class="grow">
        <p class="paper-link truncate">
          {name}
          <SimilarityOrderName to={scope.like?.to} />
        </p>
        <div class="list-coverage">
          <span>
            {formatNumber(seen)} of {count(total, "paper")}
            {skipped > 0 && ` · ${formatNumber(skipped)} skipped`}
          </span>
          <progress aria-label={name} value={seen} max={total || 1} />
        </div>
      </div>
      <a class="button" href={addressWithList(scope)} aria-label={`Resume ${name}`}>
        Resume
      </a>
      <Button variant="quiet" icon="close" label={`Forget ${name}`} onClick={onForget} />
    </div>
  );
}

function NewTriage() {
  const client = useClient();
  const catalogue = useRequest(() => client.request<Catalogue>("GET", "/catalogue"), []);
  const venues = (catalogue.data?.venues ?? []).filter(({ venue }) => venue).slice(0, VENUES_SHOWN);
  const [scope, setScope] = useState<TriageScope>({ q: "", part: 1, parts: 1 });
  const numbers = (most: number) => Array.from({ length: most }, (_, at) => at + 1);

  function start(event: SubmitEvent) {
    event.preventDefault();
    navigate(addressWithList({ ...scope, q: scope.q.trim() }));
  }

  return (
    <form class="card stack triage-new" onSubmit={start}>
      <h2>Start a new triage</h2>
      {catalogue.error && <Notice tone="warning">{catalogue.error.message}</Notice>}
      <Field label="Venue or search">
        <input
          value={scope.q}
          placeholder="Pick a venue, or type a search"
          onInput={(event) => setScope({ ...scope, q: event.currentTarget.value })}
        />
      </Field>
      <div class="row">
        {venues.map((one) => {
          const q = venueQuery(one.venue, one.year);
          return (
            <Button
              key={q}
              compact
              aria-pressed={scope.q === q}
              onClick={() => setScope({ ...scope, q })}
            >
              <span class="truncate">{venueLabel(one)}</span>{" "}
              <span class="nav-size">{formatNumber(one.count)}</span>
            </Button>
          );
        })}
      </div>
      <SimilarityOrderChoice
        value={scope.like?.to}
        onChange={(to) => setScope({ ...scope, like: to ? { to } : undefined })}
      />
      <div class="row triage-shares">
        <Field label="Split between">
          <select
            value={scope.parts}
            onChange={(event) =>
              setScope({ ...scope, parts: Number(event.currentTarget.value), part: 1 })
            }
          >
            {numbers(MAX_PARTS).map((parts) => (
              <option key={parts} value={parts}>
                {parts === 1 ? "Just me" : `${parts} people`}
              </option>
            ))}
          </select>
        </Field>
        {scope.parts > 1 && (
          <Field label="My share">
            <select
              value={scope.part}
              onChange={(event) => setScope({ ...scope, part: Number(event.currentTarget.value) })}
            >
              {numbers(scope.parts).map((part) => (
                <option key={part} value={part}>
                  {part} of {scope.parts}
                </option>
              ))}
            </select>
          </Field>
        )}
        <span class="grow" />
        <Button type="submit" variant="primary">
          Start
        </Button>
      </div>
    </form>
  );
}
