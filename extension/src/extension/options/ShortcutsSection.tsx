import { Button } from "../../shared/ui/base/Button";
import { useRequest } from "../../shared/ui/base/hooks";
import { isFirefox } from "../platform/side-panel";

function openShortcutSettings(): void {
  if (isFirefox)
    (chrome.commands as unknown as { openShortcutSettings(): void }).openShortcutSettings();
  else void chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
}

export function ShortcutsSection() {
  const commands = useRequest(() => chrome.commands.getAll(), []).data ?? [];
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow">Shortcuts</h2>
        <Button compact onClick={openShortcutSettings}>
          Change
        </Button>
      </div>
      <dl class="shortcuts">
        {commands.map(({ name, description, shortcut }) => (
          <div key={name}>
            <dt>{description || "Search papers"}</dt>
            <dd>{shortcut ? <kbd>{shortcut}</kbd> : <span class="muted small">Not set</span>}</dd>
          </div>
        ))}
        <div>
          <dt>Search from the address bar</dt>
          <dd>
            <kbd>{chrome.runtime.getManifest().omnibox?.keyword}</kbd> <kbd>Space</kbd>
          </dd>
        </div>
      </dl>
      <p class="muted small">
        Pin Postil to the toolbar, from the puzzle-piece menu, to see at a glance whether you have a
        paper already.
      </p>
    </section>
  );
}
