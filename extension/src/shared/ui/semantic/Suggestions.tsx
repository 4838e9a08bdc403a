import { useRef, useState } from "preact/hooks";
import { addToList } from "../../model/changes";
import type { EntryView, Method } from "../../model/client";
import type { Paper } from "../../model/rows";
import { Button } from "../base/Button";
import { formatNumber } from "../base/format";
import { useClient, useUndoable } from "../base/hooks";
import { toast, toastError } from "../base/toast";
import { paperLabel } from "../paper/label";
import { PaperHit } from "../paper/PaperHit";
import { RichText } from "../text/RichText";
import { SimilarPapers, type SimilarReply } from "./SimilarPapers";
import { useSemanticRequest } from "./status";

const AT_A_TIME = 5;
const MOST = 50;

type Suggested = Paper & { resembles: Pick<Paper, "id" | "title">[] };

type Reply = SimilarReply<Suggested> & { dismissed: number };

interface Props {
  listId: string;
  entries: EntryView[];
  editable: boolean;
}

/** The same set for as long as the list has the same papers, in whatever order. */
function usePaperIds(entries: EntryView[]): Set<string> {
  const last = useRef({ count: 0, ids: new Set<string>() });
  const { count, ids } = last.current;
  if (entries.length !== count || !entries.every(({ paper }) => ids.has(paper.id))) {
    last.current = { count: entries.length, ids: new Set(entries.map(({ paper }) => paper.id)) };
  }
  return last.current.ids;
}

export function Suggestions({ listId, entries, editable }: Props) {
  const client = useClient();
  const undoable = useUndoable();
  const [wanted, setWanted] = useState(AT_A_TIME);
  const listed = usePaperIds(entries);
  const request = useSemanticRequest(async () => {
    // The server suggests from the list as it has it.
    if ((await client.query("status")).pending) await client.sync();
    return client.request<Reply>("GET", `/lists/${listId}/suggestions?limit=${wanted}`);
  }, [listId, listed, wanted]);
  const { data, reload } = request;

  async function changeDismissals(method: Method, paper?: Paper): Promise<boolean> {
    try {
      await client.request(method, `/lists/${listId}/dismissals${paper ? `/${paper.id}` : ""}`);
      reload();
      return true;
    } catch (failure) {
      toastError(failure);
      return false;
    }
  }

  async function dismiss(paper: Paper) {
    if (!(await changeDismissals("PUT", paper))) return;
    toast("Dismissed from this list’s suggestions", {
      undo: () => changeDismissals("DELETE", paper),
    });
  }

  async function add({ resembles: _, ...paper }: Suggested) {
    await undoable("Added to the list", [addToList(listId, [paper.id])], [paper]);
  }

  const papers = data?.papers.filter(({ id }) => !listed.has(id)) ?? [];
  return (
    <SimilarPapers
      label="Suggested papers"
      heading="Suggested for this list"
      request={request}
      none="Nothing else in the library is close to these papers."
    >
      {papers.map((paper) => (
        <div key={paper.id} class="suggestion">
          <PaperHit hit={paper} href={`/papers/${paper.id}`}>
            {editable && (
              <>
                <Button
                  compact
                  icon="plus"
                  label={`Add ${paperLabel(paper)}`}
                  onClick={() => add(paper)}
                >
                  Add
                </Button>
                <Button
                  compact
                  variant="quiet"
                  icon="close"
                  label={`Dismiss ${paperLabel(paper)}`}
                  onClick={() => dismiss(paper)}
                />
              </>
            )}
          </PaperHit>
          <SimilarTo members={paper.resembles} />
        </div>
      ))}
      <div class="row">
        {data?.papers.length === wanted && wanted < MOST && (
          <Button
            variant="quiet"
            compact
            icon="chevron-down"
            onClick={() => setWanted(wanted + AT_A_TIME)}
          >
            More suggestions
          </Button>
        )}
        {editable && data && data.dismissed > 0 && (
          <Button variant="quiet" compact icon="undo" onClick={() => changeDismissals("DELETE")}>
            Bring back {formatNumber(data.dismissed)} dismissed
          </Button>
        )}
      </div>
    </SimilarPapers>
  );
}

function SimilarTo({ members }: { members: Suggested["resembles"] }) {
  return (
    <p class="similar-to">
      Resembles{" "}
      {members.map(({ id, title }, index) => (
        <>
          {index > 0 && " · "}
          <a href={`/papers/${id}`}>
            <RichText text={title ?? "an untitled paper"} />
          </a>
        </>
      ))}
    </p>
  );
}
