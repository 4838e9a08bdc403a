import type { PDFDocumentProxy } from "pdfjs-dist";
import { useRequest } from "../../shared/ui/base";
import type { Destination, PdfView } from "./pdf-view";
import { headingsOf } from "./text/headings";
import type { TextSource } from "./text-source";

interface Bookmark {
  title: string;
  dest: Destination | null;
  items: Bookmark[];
}

interface OutlineEntry {
  title: string;
  depth: number;
  page: number | null;
  dest: Destination | null;
}

async function pageOf(pdf: PDFDocumentProxy, dest: Destination | null): Promise<number | null> {
  const target = (typeof dest === "string" ? await pdf.getDestination(dest) : dest)?.[0];
  if (target === undefined) return null;
  return 1 + (typeof target === "number" ? target : await pdf.getPageIndex(target as never));
}

/** The PDF's own outline, or else the headings in its text. */
async function outlineOf(pdf: PDFDocumentProxy, text: TextSource): Promise<OutlineEntry[]> {
  const flatten = (bookmarks: Bookmark[], depth: number): Promise<OutlineEntry>[] =>
    bookmarks.flatMap(({ title, dest, items }) => [
      pageOf(pdf, dest)
        .catch(() => null)
        .then((page) => ({ title, depth, page, dest })),
      ...flatten(items, depth + 1),
    ]);
  const own = await Promise.all(flatten((await pdf.getOutline()) ?? [], 0));
  if (own.length > 1) return own;
  return headingsOf(await text.whole()).map(({ y, ...heading }) => ({
    ...heading,
    dest: [heading.page - 1, { name: "XYZ" }, null, y + 12, null],
  }));
}

export function Outline(props: { view: PdfView; text: TextSource; onFollowed(): void }) {
  const { view, text, onFollowed } = props;
  const { data, loading } = useRequest(() => outlineOf(view.pdf, text), []);
  const page = view.page.value;
  const current =
    data?.find((entry) => entry.page === page) ??
    data?.findLast((entry) => entry.page !== null && entry.page < page);
  return (
    <nav class="reader-outline" aria-label="Outline">
      {!data?.length && <p class="muted">{loading ? "Reading…" : "This PDF has no outline."}</p>}
      <ol class="plain-list">
        {data?.map((entry, at) => (
          <li key={at} style={{ "--depth": entry.depth }}>
            <button
              type="button"
              disabled={!entry.page}
              aria-current={entry === current ? "location" : undefined}
              onClick={() => entry.dest && view.follow(entry.dest).then(onFollowed)}
            >
              <span class="grow">{entry.title}</span>
              <span class="muted small">{entry.page}</span>
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}
