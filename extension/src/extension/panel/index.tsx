import { useLayoutEffect, useState } from "preact/hooks";
import type { ScrapedPaper } from "../../shared/model/scraped-paper";
import { type Intent, onIntent } from "../platform/intent";
import { Welcome } from "../shell/Connect";
import { mount, useSetup } from "../shell/mount";
import { NoPaper } from "../shell/NoPaper";
import { PaperSearch } from "../shell/PaperSearch";
import { SiteSwitch } from "../shell/SiteSwitch";
import { useActiveTab, useResolvedPaper } from "../shell/tab";
import { MentionedPapers } from "./MentionedPapers";
import { TabPaper } from "./TabPaper";

const nameOf = (paper: ScrapedPaper | null | undefined) =>
  JSON.stringify([paper?.probe.identifiers, paper?.probe.title]);

/** Follows its window's active tab. */
function Panel() {
  const tab = useActiveTab(false);
  const { data: resolved, error } = useResolvedPaper(tab?.paper);
  const [intent, setIntent] = useState<Intent | null>(null);
  const [arrivals, setArrivals] = useState(0);
  const windowId = tab?.windowId;
  useLayoutEffect(() => {
    if (windowId === undefined) return;
    return onIntent(windowId, (next) => {
      setIntent(next);
      setArrivals((last) => last + 1);
    });
  }, [windowId]);

  const name = nameOf(tab?.paper);
  const waiting = !tab || (resolved === undefined && !error);
  const mentioned = tab && !tab.switchedOff && (
    <MentionedPapers key={`${tab.id} ${tab.url.split("#")[0]}`} tab={tab} />
  );
  const home = tab && resolved && (
    <TabPaper
      key={name}
      tab={tab}
      resolved={resolved}
      intent={intent && nameOf(intent.paper) === name ? intent : null}
      onLeave={(followed) => setIntent((now) => (now === followed ? null : now))}
    />
  );
  return (
    <PaperSearch
      home={waiting || (tab.listed && !home) ? <div /> : home}
      underHome={mentioned}
      homeKey={arrivals}
      tools={<SiteSwitch url={tab?.url} />}
      lead={() =>
        tab?.url ? (
          <NoPaper tab={tab} error={error} />
        ) : (
          <p class="page-note">
            Postil does not read this site by itself. To save this page or see its notes, click
            Postil’s toolbar button.
          </p>
        )
      }
    />
  );
}

const Page = () => (useSetup().connection ? <Panel /> : <Welcome />);

mount(<Page />);
