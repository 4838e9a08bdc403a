import { useState } from "preact/hooks";
import type { Client } from "../../shared/model/client";
import type { Paper } from "../../shared/model/rows";
import { useClient, useQuery } from "../../shared/ui/base/hooks";
import { useServerOrDevice } from "../../shared/ui/base/server-or-device";
import { ErrorState } from "../../shared/ui/base/states";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { searchPage } from "../platform/web-app";
import { useServer } from "../shell/banner-and-footer";
import { Match } from "./Match";

const CANDIDATES = 3;

interface Answer {
  match: Paper | null;
  candidates: Paper[];
  onDevice?: boolean;
}

function askServer(client: Client, text: string): Promise<Answer> {
  return client.request(
    "POST",
    "/lookup",
    /^https?:\/\/\S+$/.test(text) ? { url: text } : { text },
  );
}

/** The device cannot be sure of a match, so it only makes offers. */
async function askDevice(client: Client, text: string): Promise<Answer> {
  const held = await client.query("searchPapers", text, CANDIDATES);
  return { match: null, candidates: held.map(({ paper }) => paper), onDevice: true };
}

/** Names the paper that the selected text cites or comes from, or says that it cannot. */
export function Lookup({ text }: { text: string }) {
  const client = useClient();
  const server = useServer();
  const { data, error, reload } = useServerOrDevice(
    text ? () => askServer(client, text) : null,
    () => askDevice(client, text),
    [text],
  );
  const [chosen, setChosen] = useState<Paper | null>(null);
  const [savedId, setSavedId] = useState("");
  const saved = useQuery("holding", savedId)?.paper;
  const paper = saved ?? chosen ?? data?.match;

  if (!text)
    return <p class="card-text">Select a title, a citation or a piece of an abstract first.</p>;
  if (error) return <ErrorState error={error} onRetry={reload} />;
  if (!data)
    return (
      <p class="card-text muted truncate" role="status">
        Looking up “{text}”
      </p>
    );
  if (paper) return <Match paper={paper} />;
  const candidates = data.candidates.slice(0, CANDIDATES);
  const where = data.onDevice ? "on this device" : "in your library";
  return (
    <div class="card-unsure stack">
      <p class="card-text">
        <strong>{candidates.length ? "No sure match." : `No such paper ${where}.`}</strong>{" "}
        {candidates.length > 0 && `The closest ${where}:`}
      </p>
      {candidates.length > 0 && (
        <div>
          {candidates.map((candidate) => (
            <PaperHit key={candidate.id} hit={candidate} onOpen={() => setChosen(candidate)} />
          ))}
        </div>
      )}
      {!data.onDevice && (
        <>
          <ExternalLookup text={text} onSaved={setSavedId} />
          <a
            class="small"
            href={searchPage(server, text.slice(0, 300))}
            target="_blank"
            rel="noreferrer"
          >
            Search your library for these words
          </a>
        </>
      )}
    </div>
  );
}
