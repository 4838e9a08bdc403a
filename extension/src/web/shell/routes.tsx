import type { ComponentChildren } from "preact";
import { FilesPage } from "../files/FilesPage";
import { BinPage } from "../library/BinPage";
import { DraftsPage } from "../library/DraftsPage";
import { LibraryPage } from "../library/LibraryPage";
import { NotesPage } from "../library/NotesPage";
import { UnsentPage } from "../library/UnsentPage";
import { ListPage } from "../lists/ListPage";
import { NewsPage } from "../news/NewsPage";
import { PaperPage } from "../paper/PaperPage";
import { ReaderPage } from "../reader/ReaderPage";
import { match, place } from "../router";
import { SearchPage } from "../search/SearchPage";
import { SettingsPage } from "../settings";
import { TeamPage } from "../team/TeamPage";
import { TriagePage } from "../triage/TriagePage";
import { NotFound } from "./NotFound";

const settings = () => <SettingsPage path={place.value.path} />;

const ROUTES: Record<string, (id: string) => ComponentChildren> = {
  "/": () => <SearchPage />,
  "/papers/:id": (id) => <PaperPage id={id} />,
  "/read/:id": (id) => <ReaderPage id={id} />,
  "/files": () => <FilesPage />,
  "/library": () => <LibraryPage />,
  "/notes": () => <NotesPage />,
  "/lists/:id": (id) => <ListPage id={id} />,
  "/teams/:id": (id) => <TeamPage id={id} />,
  "/new": () => <NewsPage />,
  "/triage": () => <TriagePage />,
  "/bin": () => <BinPage />,
  "/drafts": () => <DraftsPage />,
  "/unsent": () => <UnsentPage />,
  "/settings/*": settings,
  "/teams/:id/settings": settings,
  "/import": settings,
  "/admin/*": settings,
};

export function View({ path }: { path: string }) {
  for (const [pattern, draw] of Object.entries(ROUTES)) {
    const values = match(pattern, path);
    if (values) return <>{draw(values[0] ?? "")}</>;
  }
  return <NotFound thing="page">The address may be mistyped or cut short.</NotFound>;
}
