import { mount, useSetup } from "../shell/mount";
import "./popup.css";
import { Button } from "../../shared/ui/base/Button";
import { openPanel } from "../platform/side-panel";
import { Welcome } from "../shell/Connect";
import { NoPaper } from "../shell/NoPaper";
import { PaperSearch } from "../shell/PaperSearch";
import { SiteSwitch } from "../shell/SiteSwitch";
import { type ActiveTab, useActiveTab, useResolvedPaper } from "../shell/tab";
import { ThisPage } from "./ThisPage";

function Popup() {
  const tab = useActiveTab(true);
  if (useSetup().connection) return <Search tab={tab} />;
  // Whoever has just loaded the extension probably has the web app in front of them.
  const onWebApp = tab && /\bPostil$/.test(tab.title) && /^https?:/.test(tab.url);
  return <Welcome suggested={onWebApp ? new URL(tab.url).origin : undefined} />;
}

function Search({ tab }: { tab: ActiveTab | undefined }) {
  const { data: resolved, error } = useResolvedPaper(tab?.paper);

  async function showPanel() {
    if (tab && (await openPanel(tab.windowId))) close();
  }

  return (
    <PaperSearch
      autofocus
      first={resolved}
      lead={(open) =>
        resolved ? (
          <ThisPage
            tab={tab}
            resolved={resolved}
            onRead={() => open(resolved)}
            onNotes={showPanel}
          />
        ) : (
          tab && (resolved === null || error) && <NoPaper tab={tab} error={error} />
        )
      }
      tools={
        <>
          <SiteSwitch url={tab?.url} />
          <Button
            variant="quiet"
            icon="extension"
            label="Open the side panel"
            onClick={showPanel}
          />
        </>
      }
    />
  );
}

mount(<Popup />);
