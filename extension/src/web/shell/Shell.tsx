import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import {
  Button,
  classes,
  count,
  ErrorState,
  Icon,
  undoLatest,
  useQuery,
} from "../../shared/ui/base";
import { ConnectionBanner } from "../../shared/ui/paper/ConnectionBanner";
import { SyncIndicator } from "../../shared/ui/paper/SyncIndicator";
import { PdfDrops } from "../files/PdfDrops";
import { NewsProvider } from "../news/NewsProvider";
import { navigate, place } from "../router";
import { focusSearch } from "../search/SearchBox";
import { askToSignIn } from "../session";
import { useShortcuts } from "../shortcuts";
import { View } from "./routes";
import { ShortcutDialog } from "./ShortcutDialog";
import { Sidebar } from "./Sidebar";
import { Wordmark } from "./Wordmark";

export function Shell() {
  const { path } = place.value;
  const main = useRef<HTMLElement>(null);
  const [drawerOpen, setDrawerOpen] = useState(false);
  const [shortcutsOpen, setShortcutsOpen] = useState(false);

  useEffect(() => setDrawerOpen(false), [place.value]);
  // As after a page load, focus starts at the new view unless that view has placed it.
  useEffect(() => {
    const view = main.current as HTMLElement;
    if (!view.contains(document.activeElement)) view.focus({ preventScroll: true });
  }, [path]);

  useShortcuts({
    "/": focusSearch,
    "?": () => setShortcutsOpen(true),
    z: undoLatest,
    "g l": () => navigate("/library"),
    "g n": () => navigate("/notes"),
    "g w": () => navigate("/new"),
    "g t": () => navigate("/triage"),
    "g s": () => navigate("/settings"),
    Escape: drawerOpen && (() => setDrawerOpen(false)),
  });

  return (
    <NewsProvider>
      <div class={classes("shell", drawerOpen && "drawer-open")}>
        <Button class="skip-link" onClick={() => main.current?.focus()}>
          Skip to the content
        </Button>
        <header class="top-bar">
          <Button
            variant="quiet"
            icon={drawerOpen ? "close" : "menu"}
            label="Menu"
            aria-expanded={drawerOpen}
            onClick={() => setDrawerOpen(!drawerOpen)}
          />
          <Wordmark />
          <span class="grow" />
          <SyncIndicator />
          <a class="button quiet icon-only" href="/" aria-label="Search">
            <Icon name="search" />
          </a>
        </header>
        <Sidebar onShowShortcuts={() => setShortcutsOpen(true)} />
        <div class="scrim" aria-hidden="true" onClick={() => setDrawerOpen(false)} />
        <main ref={main} tabIndex={-1}>
          <ConnectionBanner onReconnect={askToSignIn} />
          <FirstSync />
          <ErrorBoundary key={path}>
            <View path={path} />
          </ErrorBoundary>
        </main>
      </div>
      <PdfDrops />
      {shortcutsOpen && <ShortcutDialog onClose={() => setShortcutsOpen(false)} />}
    </NewsProvider>
  );
}

function FirstSync() {
  const progress = useQuery("status")?.progress;
  if (!progress) return null;
  const label = `Bringing ${count(progress.total, "item")} to this device`;
  return (
    <progress class="first-sync" aria-label={label} value={progress.done} max={progress.total} />
  );
}

/** A view that throws leaves the rest of the app usable. */
function ErrorBoundary({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary((thrown) => reportError(thrown));
  return error ? <ErrorState error={error} onRetry={reset} /> : children;
}
