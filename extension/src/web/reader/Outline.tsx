import { useRequest } from "../../shared/ui/base";
import type { Destination, PdfView } from "./pdf-view";

interface OutlineEntry {
  title: string;
  dest: Destination | null;
  items: OutlineEntry[];
}

export function Outline({ view, onFollowed }: { view: PdfView; onFollowed(): void }) {
  const { data, loading } = useRequest<OutlineEntry[] | null>(() => view.pdf.getOutline(), []);
  const list = (entries: OutlineEntry[]) => (
    <ol class="plain-list">
      {entries.map(({ title, dest, items }, at) => (
        <li key={at}>
          <button
            type="button"
            disabled={!dest}
            onClick={() => dest && view.follow(dest).then(onFollowed)}
          >
            {title}
          </button>
          {items.length > 0 && list(items)}
        </li>
      ))}
    </ol>
  );
  return (
    <nav class="reader-outline" aria-label="Outline">
      {data?.length ? list(data) : !loading && <p class="muted">This PDF has no outline.</p>}
    </nav>
  );
}
