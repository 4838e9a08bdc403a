import { useEffect } from "preact/hooks";
import type { PageRect, Paper } from "../../shared/model/rows";
import { Loading, Notice, useClient, useRequest } from "../../shared/ui/base";
import { ExternalLookup } from "../../shared/ui/paper/ExternalLookup";
import { ListMenu } from "../../shared/ui/paper/ListMenu";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { type Lookup, MAX_LOOKUP_LENGTH } from "../lists/lookup";
import { href } from "../router";
import { MAX_QUERY_LENGTH } from "../search/query";
import { useShortcuts } from "../shortcuts";
import { KnownPaper } from "./CitedPaper";
import { Floating } from "./Floating";
import type { PdfView } from "./pdf-view";

const NEAREST = 3;

export interface LookupRequest {
  words: string;
  rects: PageRect[];
}

interface Props extends LookupRequest {
  view: PdfView;
  paperId: string;
  onClose(): void;
}

export function SelectionLookup({ view, words, rects, paperId, onClose }: Props) {
  useEffect(() => {
    view.paint(
      "lookup",
      rects.map((rect) => ({ ...rect, class: "citation" })),
    );
    view.container.addEventListener("pointerdown", onClose);
    return () => {
      view.paint("lookup", []);
      view.container.removeEventListener("pointerdown", onClose);
    };
  }, [rects]);
  useShortcuts({ Escape: onClose });
  return (
    <Floating
      view={view}
      beside={() => view.onScreen(rects.at(-1) as PageRect)}
      class="citation-card"
      role="dialog"
      aria-label="Lookup"
    >
      <Found words={words.slice(0, MAX_LOOKUP_LENGTH)} paperId={paperId} />
    </Floating>
  );
}

/** The paper that some selected words name, or else the nearest. It is never the one being read. */
function Found({ words, paperId }: { words: string; paperId: string }) {
  const client = useClient();
  const q = words.slice(0, MAX_QUERY_LENGTH);
  const { data, error } = useRequest(async () => {
    const { match, candidates } = await client.request<Lookup>("POST", "/lookup", { text: words });
    if (match && match.id !== paperId) return { match, nearest: [] };
    const others = (papers: Paper[]) => papers.filter(({ id }) => id !== paperId).slice(0, NEAREST);
    if (others(candidates).length > 0) return { nearest: others(candidates) };
    const search = href("/search", { q, limit: String(NEAREST + 1) });
    return { nearest: others((await client.request<{ hits: Paper[] }>("GET", search)).hits) };
  }, [words]);

  return (
    <article class="cited-paper">
      {error && <Notice tone="error">{error.message}</Notice>}
      {!data && !error && <Loading label="Looking it up…" />}
      {data?.match && <KnownPaper cited={data.match} />}
      {data && !data.match && (
        <>
          <p class="muted small">
            These words name no other paper for certain.
            {data.nearest.length > 0 && " These come nearest:"}
          </p>
          {data.nearest.map((paper) => (
            <PaperHit key={paper.id} hit={paper} href={`/papers/${paper.id}`}>
              <ListMenu papers={[paper]} compact />
            </PaperHit>
          ))}
          <a class="small" href={href("/", { q, in: "pdfs" })}>
            Search all your PDFs for them
          </a>
          <ExternalLookup text={q} />
        </>
      )}
    </article>
  );
}
