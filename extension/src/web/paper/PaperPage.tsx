import "./paper-page.css";
import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../shared/model/api-error";
import type { Paper } from "../../shared/model/rows";
import { Empty, ErrorState, Loading, useClient, useQuery, useRequest } from "../../shared/ui/base";
import { PaperNotes } from "../../shared/ui/notes/PaperNotes";
import { paperLabel } from "../../shared/ui/paper/label";
import { recordOpening } from "../../shared/ui/paper/opened";
import { PaperActions } from "../../shared/ui/paper/PaperActions";
import { RelatedPapers } from "../../shared/ui/semantic/RelatedPapers";
import { PaperCitations } from "../files/PaperCitations";
import { PaperFiles, ReadButton } from "../files/PaperFiles";
import { useList } from "../lists/useList";
import { useMarkReadWhenVisible } from "../news/NewsProvider";
import { useTitle } from "../Page";
import { place } from "../router";
import { useStatusShortcuts } from "../rows/status";
import { PaperMerges } from "../settings/admin/Merges";
import { NotFound } from "../shell/NotFound";
import { useShortcuts } from "../shortcuts";
import { ListStepper } from "./ListStepper";
import { PaperFacts } from "./PaperFacts";
import { PaperHeading } from "./PaperHeading";
import { PaperRecord } from "./PaperRecord";

export function PaperPage({ id }: { id: string }) {
  const client = useClient();
  const holding = useQuery("holding", id);
  // A paper that was let go of a moment ago stays on the screen.
  const [last] = useState<{ paper?: Paper; held?: boolean }>({});
  if (holding) last.held = true;
  const needed = holding === null && !last.held;
  const fetched = useRequest(needed ? () => client.request<Paper>("GET", `/papers/${id}`) : null, [
    id,
  ]);
  useEffect(() => {
    if (fetched.data) recordOpening(client, fetched.data.id);
  }, [fetched.data?.id]);
  last.paper = holding?.paper ?? fetched.data ?? last.paper;
  if (last.paper) return <PaperView paper={last.paper} onChanged={fetched.reload} />;

  const status = fetched.error instanceof ApiError ? fetched.error.status : null;
  if (status === 404) {
    return <NotFound thing="paper">It may be one that only other people can see.</NotFound>;
  }
  if (status === 0) {
    return (
      <Empty icon="offline" title="This paper is not on this device">
        Papers that you save, note or put on a list can be read without the server.
      </Empty>
    );
  }
  return fetched.error ? (
    <ErrorState error={fetched.error} onRetry={fetched.reload} />
  ) : (
    <Loading />
  );
}

function PaperView({ paper, onChanged }: { paper: Paper; onChanged(): void }) {
  const { query } = place.value;
  const from = useList(query.get("list") ?? "");
  const admin = useQuery("account")?.admin;
  const team = useQuery("spaces")?.find(({ id }) => id === query.get("team"));
  const [composeSignal, setComposeSignal] = useState(0);
  useTitle(paperLabel(paper));
  const unreadIds = useMarkReadWhenVisible(paper.id);
  useStatusShortcuts([{ paper }]);
  useShortcuts({ n: () => setComposeSignal(composeSignal + 1) });
  if (from === undefined) return <Loading />;
  return (
    <article class="page wide">
      {from && <ListStepper open={from} paperId={paper.id} />}
      <PaperHeading paper={paper} />
      <PaperRecord key={paper.id} paper={paper} spaceId={from?.space.id}>
        <ReadButton paper={paper} teamId={from?.space.id ?? team?.id} />
        <PaperActions paper={paper} />
      </PaperRecord>
      <hr />
      <PaperNotes
        paper={paper}
        focusNoteId={query.get("note")}
        unreadIds={unreadIds}
        composeSignal={composeSignal}
        defaultSpaceId={from?.space.id ?? team?.id}
        aside={
          <>
            <PaperFiles paper={paper} />
            <PaperFacts paper={paper} />
          </>
        }
      />
      <PaperCitations key={`citations:${paper.id}`} paper={paper} />
      <RelatedPapers key={paper.id} paper={paper} hrefOf={({ id }) => `/papers/${id}`} />
      {admin && paper.catalogue && <PaperMerges paper={paper} onUndone={onChanged} />}
    </article>
  );
}
