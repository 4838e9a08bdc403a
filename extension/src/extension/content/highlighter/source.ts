import { plainText } from "../../../shared/anchor/page-text";
import { cleanUrl } from "../../../shared/model/identifiers";
import type { NoteSource } from "../../../shared/model/rows";
import type { PagePaper } from "../page-papers";

const LONGEST_TITLE = 300;

/** The address of words that are not the abstract's. A review or comment is named by its heading. */
export function webSource({ paper }: PagePaper, range: Range): NoteSource | undefined {
  const address = new URL(location.href);
  const holder = address.host === "openreview.net" ? range.startContainer.parentElement : null;
  const reply = holder?.closest<HTMLElement>("#forum-replies .note[data-id]");
  if (reply) address.searchParams.set("noteId", reply.dataset.id as string);
  const url = cleanUrl(address.href, address.href);
  const isPapersTitle = document.title.includes(paper.claim?.title ?? document.title);
  const title = reply ? plainText(reply.querySelector("h4")) : isPapersTitle ? "" : document.title;
  return url
    ? { type: "web", url, ...(title && { title: title.slice(0, LONGEST_TITLE) }) }
    : undefined;
}
