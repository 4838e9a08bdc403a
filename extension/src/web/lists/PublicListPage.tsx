import "./lists.css";
import { useMemo } from "preact/hooks";
import { ApiError } from "../../shared/model/api-error";
import type { Paper } from "../../shared/model/rows";
import { request } from "../../shared/store/http";
import { count, Empty, ErrorState, Loading, useRequest, webUrl } from "../../shared/ui/base";
import { Markdown } from "../../shared/ui/text/Markdown";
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
}

/** What a public link shows. It needs no account, and opens no store. */
export function PublicListPage({ token }: { token: string }) {
  const load = () => request<PublicList>(THIS_SERVER, "GET", `/public/${token}`);
  const { data, error, reload } = useRequest(load, [token]);
  return (
    <>
      <header class="public-bar">
        <Wordmark />
      </header>
      <main class="public-list">
        {data ? (
          <Papers list={data} />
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

function Papers({ list }: { list: PublicList }) {
  const rows = useRows(useMemo(() => list.papers.map((paper) => ({ paper })), [list]));
  return (
    <Page
      title={list.name}
      eyebrow={`Reading list · ${count(list.papers.length, "paper")}`}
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
    </Page>
  );
}
