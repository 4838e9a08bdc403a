import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Note, PdfSource } from "../../model/rows";
import { linkToQuote } from "../../model/text-fragment";
import { webUrl } from "../base/format";
import { useQuery } from "../base/hooks";
import { Icon, type IconName } from "../base/Icon";

/** Empty in the web app itself. */
export const WebAppOrigin = createContext("");

/** Says where a note was made, so that a reviewer's words never pass for the paper's. */
export function QuoteSource({ note, onReveal }: { note: Note; onReveal?(): void }) {
  const origin = useContext(WebAppOrigin);
  const { source } = note;
  if (source?.type === "pdf") return <PdfLine note={note} source={source} />;
  if (source?.type === "abstract") {
    const query = new URLSearchParams({ note: note.id });
    const href = `${origin}/papers/${encodeURIComponent(note.paper_id)}?${query}`;
    return <Line icon="quote" text="Abstract" href={href} onReveal={onReveal} />;
  }
  const url = source && webUrl(source.url);
  if (!source || !url || !URL.canParse(url)) return null;
  const text = [new URL(url).host.replace(/^www\./, ""), source.title].filter(Boolean).join(" · ");
  return <Line icon="globe" text={text} href={linkToQuote(url, note.quote)} />;
}

function PdfLine({ note, source }: { note: Note; source: PdfSource }) {
  const origin = useContext(WebAppOrigin);
  const files = useQuery("files", note.paper_id)?.filter(({ state }) => state === "ready");
  const file = files?.find(({ sha256 }) => sha256 === source.sha256) ?? files?.[0];
  const query = new URLSearchParams({ page: String(source.page), note: note.id });
  const href = file && `${origin}/read/${encodeURIComponent(file.id)}?${query}`;
  return <Line icon="file" text={`PDF, page ${source.page}`} href={href} />;
}

function Line(props: { icon: IconName; text: string; href?: string; onReveal?(): void }) {
  const { text, href, onReveal } = props;
  function reveal(event: MouseEvent) {
    event.preventDefault();
    onReveal?.();
  }
  return (
    <p class="note-source">
      <Icon name={props.icon} size={12} />
      {href ? (
        <a
          class="truncate"
          href={href}
          title={text}
          target={href.startsWith("/") ? undefined : "_blank"}
          rel="noreferrer"
          onClick={onReveal && reveal}
        >
          {text}
        </a>
      ) : (
        text
      )}
    </p>
  );
}
