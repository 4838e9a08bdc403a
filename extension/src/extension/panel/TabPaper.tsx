import { useLayoutEffect } from "preact/hooks";
import type { Intent } from "../platform/intent";
import type { ResolvedPaper } from "../platform/resolved-paper";
import type { TabView } from "../platform/view-messages";
import { useIntentProps } from "../shell/intent";
import { PaperView } from "../shell/PaperView";
import { ReadButton } from "../shell/ReadButton";
import { SiteOffer } from "../shell/SiteOffer";
import { placementIn } from "../shell/tab";

interface Props {
  tab: TabView;
  resolved: ResolvedPaper;
  intent: Intent | null;
  /** An intent is followed once, not again whenever the reader comes back to the tab. */
  onLeave(followed: Intent | null): void;
}

export function TabPaper({ tab, resolved, intent, onLeave }: Props) {
  useLayoutEffect(() => () => onLeave(intent), [intent]);
  return (
    <>
      <PaperView
        resolved={resolved}
        underHeading={<ReadButton tab={tab} />}
        folded
        page={placementIn(tab)}
        {...useIntentProps(intent)}
      />
      {tab.unallowed && tab.painted.length > 0 && <SiteOffer host={tab.unallowed} />}
    </>
  );
}
