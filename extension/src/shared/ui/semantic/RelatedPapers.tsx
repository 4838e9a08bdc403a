import { useState } from "preact/hooks";
import { ApiError } from "../../model/api-error";
import type { Client } from "../../model/client";
import type { Paper } from "../../model/rows";
import { Button } from "../base/Button";
import { useClient } from "../base/hooks";
import { ListMenu } from "../paper/ListMenu";
import { PaperHit } from "../paper/PaperHit";
import { SimilarPapers, type SimilarReply } from "./SimilarPapers";
import { useSemanticRequest } from "./status";

const AT_FIRST = 5;
const IN_ALL = 15;

interface Props {
  paper: Paper;
  /** Only the page knows the paper so far. */
  outside?: boolean;
  hrefOf?(paper: Paper): string;
  onOpen?(paper: Paper): void;
}

async function findRelated(client: Client, paper: Paper, outside: boolean): Promise<SimilarReply> {
  const { id, title, abstract } = paper;
  const byText = () =>
    client.request<SimilarReply>("POST", "/papers/related", { title, abstract, limit: IN_ALL });
  if (outside) return byText();
  const path = `/papers/${encodeURIComponent(id)}/related?limit=${IN_ALL}`;
  return client.request<SimilarReply>("GET", path).catch((error) => {
    // It is saved on this device, and the server has yet to hear of it.
    if (error instanceof ApiError && error.status === 404) return byText();
    throw error;
  });
}

/** Give it the paper's id as its key, so that it never shows another paper's relatives. */
export function RelatedPapers({ paper, outside = false, hrefOf, onOpen }: Props) {
  const client = useClient();
  const [shown, setShown] = useState(AT_FIRST);
  const request = useSemanticRequest(
    () => findRelated(client, paper, outside),
    [paper.id, paper.title, paper.abstract],
  );
  const { data } = request;
  return (
    <SimilarPapers
      label="Related papers"
      request={request}
      none="Nothing in the library is close to this paper."
    >
      {data?.papers.slice(0, shown).map((other) => (
        <PaperHit
          key={other.id}
          hit={other}
          href={hrefOf?.(other)}
          onOpen={onOpen && (() => onOpen(other))}
        >
          <ListMenu papers={[other]} compact />
        </PaperHit>
      ))}
      {data && data.papers.length > shown && (
        <Button variant="quiet" compact icon="chevron-down" onClick={() => setShown(IN_ALL)}>
          More related papers
        </Button>
      )}
    </SimilarPapers>
  );
}
