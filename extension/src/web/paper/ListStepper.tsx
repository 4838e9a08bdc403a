import { useState } from "preact/hooks";
import type { EntryView } from "../../shared/model/client";
import { Button, formatNumber, Icon } from "../../shared/ui/base";
import { useEntryCommands } from "../lists/commands";
import { useShownEntries } from "../lists/Entries";
import { VoteButton } from "../lists/entry-parts";
import type { OpenList } from "../lists/useList";
import { href, navigate, place } from "../router";
import { useShortcuts } from "../shortcuts";

/** Steps through the list that led here, in the order in which it was shown. */
export function ListStepper({ open, paperId }: { open: OpenList; paperId: string }) {
  const shown = useShownEntries(open);
  const { vote } = useEntryCommands(open);
  const { list, note: _note, ...view } = Object.fromEntries(place.value.query);
  // Reading or voting can drop this paper from the view or move it. Its neighbours stay the same.
  const [arrival] = useState<{ shown?: EntryView[] }>({});
  const indexIn = (entries: EntryView[]) => entries.findIndex(({ paper }) => paper.id === paperId);
  if (!arrival.shown && indexIn(shown) >= 0) arrival.shown = shown;
  const entries = arrival.shown ?? [];
  const at = indexIn(entries);

  function stepTo(entry: EntryView | undefined) {
    return entry && (() => navigate(href(`/papers/${entry.paper.id}`, { ...view, list })));
  }
  const previous = stepTo(entries[at - 1]);
  const next = stepTo(entries[at + 1]);
  const entry = open.entries[indexIn(open.entries)];
  useShortcuts({ k: previous, j: next, v: entry && (() => vote([entry])) });

  return (
    <nav class="list-stepper" aria-label="This list">
      <a class="button quiet compact" href={href(`/lists/${open.list.id}`, view)}>
        <Icon name="arrow-left" size={14} />
        <span class="truncate">{open.list.name}</span>
      </a>
      {entry && <VoteButton entry={entry} open={open} onVote={() => vote([entry])} />}
      {at >= 0 && (
        <>
          <span class="muted small">
            {formatNumber(at + 1)} of {formatNumber(entries.length)}
          </span>
          <Button
            compact
            icon="chevron-left"
            label="Previous paper"
            disabled={!previous}
            onClick={previous}
          />
          <Button compact icon="chevron-right" label="Next paper" disabled={!next} onClick={next} />
        </>
      )}
    </nav>
  );
}
