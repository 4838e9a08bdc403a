import { Page } from "../Page";
import { ImportPanel } from "../settings/import/ImportPanel";

export function EmptyLibrary({ onFilled }: { onFilled(): void }) {
  return (
    <Page
      title="Your library is empty"
      lead="Bring some papers in, and you can search them, highlight their abstracts and put them on lists."
    >
      <ImportPanel onDone={onFilled} />
      <p class="muted">
        Or collect papers as you browse: <a href="/extension">get the extension</a>.
      </p>
    </Page>
  );
}
