import { useEffect, useState } from "preact/hooks";
import { Notice } from "../../shared/ui/base";
import { Page } from "../Page";
import { ImportPanel } from "../settings/import/ImportPanel";
import { useOnReturn } from "../useOnReturn";

const INDEX_POLL_MS = 700;

/** `lookAgain` repeats the search, which takes this page's place once it finds papers. */
export function EmptyLibrary({ lookAgain }: { lookAgain(): void }) {
  const [imported, setImported] = useState(false);
  // Someone who comes back from a terminal may have run `postil import`.
  useOnReturn(lookAgain);
  useEffect(() => {
    if (!imported) return;
    const timer = setInterval(lookAgain, INDEX_POLL_MS);
    return () => clearInterval(timer);
  }, [imported, lookAgain]);

  return (
    <Page
      title="Your library is empty"
      lead="Bring some papers in, and you can search them, highlight their abstracts and put them on lists."
    >
      {imported && <Notice>Search opens here as soon as new papers are indexed.</Notice>}
      <ImportPanel onDone={() => setImported(true)} />
      <p class="muted">
        Or collect papers as you browse: <a href="/extension">get the extension</a>.
      </p>
    </Page>
  );
}
