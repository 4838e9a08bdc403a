import "./mentioned.css";
import { useState } from "preact/hooks";
import { formatNumber } from "../../shared/ui/base/format";
import { useRequest } from "../../shared/ui/base/hooks";
import { callWorker } from "../platform/rpc";
import type { TabView } from "../platform/view-messages";
import { MentionedList } from "./MentionedList";

/** The papers that the tab's page lists, cites or links to. The server hears of none of them until
 * the section is opened. */
export function MentionedPapers({ tab }: { tab: TabView }) {
  const [toggled, setOpen] = useState<boolean>();
  // A list page may report its papers only after the panel has turned to it.
  const open = toggled ?? tab.listed > 0;
  const { data: works } = useRequest(
    () => callWorker("mentionedPapers", tab.id),
    [tab.listed, tab.paper?.claim?.title, open],
  );
  if (!works?.length) return null;
  return (
    <details class="mentioned" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="eyebrow">Papers on this page · {formatNumber(works.length)}</summary>
      {open && <MentionedList works={works} />}
    </details>
  );
}
