import { useLayoutEffect } from "preact/hooks";
import type { TabView } from "../background/view-handlers";
import type { Intent } from "../platform/intent";
import type { Resolved } from "../platform/resolved";
import { useIntentProps } from "../shell/intent";
import { PaperView } from "../shell/PaperView";
import { placementIn } from "../shell/tab";

interface Props {
  tab: TabView;
  resolved: Resolved;
  intent: Intent | null;
  /** An intent is followed once, not again whenever the reader comes back to the tab. */
  onLeave(followed: Intent | null): void;
}

export function TabPaper({ tab, resolved, intent, onLeave }: Props) {
  useLayoutEffect(() => () => onLeave(intent), [intent]);
  return (
    <PaperView resolved={resolved} folded page={placementIn(tab)} {...useIntentProps(intent)} />
  );
}
