import "./lists.css";
import { useMemo, useState } from "preact/hooks";
import { ApiError } from "../../shared/model/api-error";
import type { Paper } from "../../shared/model/rows";
import { request } from "../../shared/store/http";
import { count, Empty, ErrorState, Loading, useRequest, webUrl } from "../../shared/ui/base";
import { Markdown } from "../../shared/ui/text/Markdown";
import { Form } from "../forms/Form";
import { Page } from "../Page";
import { PaperRow } from "../rows/PaperRow";
import { PaperRows } from "../rows/PaperRows";
import { useRows } from "../rows/useRows";
import { THIS_SERVER } from "../session";
import { Wordmark } from "../shell/Wordmark";

interface PublicList {
  name: string;
  description: string;
  papers: Paper[];
  total: number;
}

const PAGE_SIZE = 200;

function loadPage(token: string, offset: number): Promise<PublicList> {
  return request(THIS_SERVER, "GET", `/public/${token}?limit=${PAGE_SIZE}&offset=${offset}`);
}

/** What a public link shows. It needs no account, and opens no store. */
export function PublicListPage({ token }: { token: string }) {
  const { data, error, reload } = useRequest(() => loadPage(token, 0), [token]);
  return (
    <>
      <header class="public-bar">
        <Wordmark />
      </header>
      <main class="public-list">
        {data ? (
          <Papers key={token} token={token} firstPage={data} />
        ) : error instanceof ApiError && error.status === 404 ? (
          <Empty icon="link" title="This link no longer works">
            It was revoked or suspended, or its list was deleted. Ask whoever sent it for a new one.
          </Empty>
        ) : error ? (
          <ErrorState error={error} onRetry={reload} />
        ) : (
          <Loading />
        )}
      </main>
    </>
  );
}

function Papers({ token, firstPage }: { token: string; firstPage: PublicList }) {
  const [list, setList] = useState(firstPage);
  const [offset, setOffset] = useState(PAGE_SIZE);

  async function showMore() {
    const page = await loadPage(token, offset);
    // The list may have changed since the last page, so a paper can come twice.
    const papers = new Map([...list.papers, ...page.papers].map((paper) => [paper.id, paper]));
    setList({ ...page, papers: [...papers.values()] });
    setOffset(offset + PAGE_SIZE);
  }

  const rows = useRows(useMemo(() => list.papers.map((paper) => ({ paper })), [list]));
  return (
    <Page
      title={list.name}
      eyebrow={`Reading list · ${count(list.total, "paper")}`}
      lead={list.description && <Markdown text={list.description} />}
    >
      {list.papers.length === 0 && <Empty icon="list" title="Nothing on this list yet" />}
      <PaperRows label={list.name} rows={rows}>
        {({ paper }, index) => (
          <PaperRow
            paper={paper}
            index={index}
            rows={rows}
            readOnly
            href={webUrl(paper.url) ?? webUrl(paper.pdf_url)}
            actions={
              webUrl(paper.pdf_url) && (
                <a class="button quiet compact" href={webUrl(paper.pdf_url)} rel="noreferrer">
                  PDF
                </a>
              )
            }
          />
        )}
      </PaperRows>
      {offset < list.total && <Form action="Show more" variant="plain" onSubmit={showMore} />}
    </Page>
  );
}
