import { useMemo, useState } from "preact/hooks";
import type { EntryView } from "../../shared/model/client";
import {
  Button,
  classes,
  Empty,
  formatNumber,
  Menu,
  MenuHeading,
  MenuItem,
  toast,
} from "../../shared/ui/base";
import { navigate, place } from "../router";
import { ChoiceMenu, FilterBox } from "../rows/controls";
import { useTextFilter } from "../rows/filtering";
import { PaperRows } from "../rows/PaperRows";
import { SelectionBar } from "../rows/SelectionBar";
import { useStatusShortcuts } from "../rows/status";
import { useRows } from "../rows/useRows";
import { useShortcuts } from "../shortcuts";
import { type EntryCommands, useEntryCommands } from "./commands";
import { EntryDialog } from "./EntryDialog";
import { EntryRow } from "./EntryRow";
import { arrange, FILTERS, ORDERS } from "./sort-and-filter";
import { useDrag } from "./useDrag";
import { type OpenList, useEditableLists } from "./useList";

/** The entries that the address's `show`, `sort` and `q` leave, in that order. */
export function useShownEntries({ entries, me, members }: OpenList): EntryView[] {
  const { query } = place.value;
  const arranged = useMemo(
    () => arrange(entries, me, query),
    [entries, me, query.get("show"), query.get("sort")],
  );
  const presenterOf = (entry: EntryView) => members.find(({ id }) => id === entry.presenter_id);
  return useTextFilter(
    arranged,
    query.get("q") ?? "",
    (entry) => `${entry.remark} ${presenterOf(entry)?.name ?? ""}`,
  );
}

export function Entries({ open }: { open: OpenList }) {
  const { list, entries, editable } = open;
  const shown = useShownEntries(open);
  const rows = useRows(shown);
  const commands = useEntryCommands(open);
  const [editing, setEditing] = useState<EntryView | null>(null);
  const inListOrder = !ORDERS[place.value.query.get("sort") ?? ""]?.rule;
  const group = (entry: EntryView) => (rows.isSelected(entry.paper.id) ? rows.selected : [entry]);
  const drag = useDrag<EntryView>((entry, gap) => commands.move(group(entry), shown, gap));

  function step(by: -1 | 1) {
    if (!inListOrder) return toast("Sort by list order to move papers.");
    if (rows.current) rows.focus(shown.indexOf(rows.current));
    commands.step(rows.targets, shown, by);
  }

  useStatusShortcuts(rows.targets);
  useShortcuts({
    v: () => commands.vote(rows.targets),
    ...(editable && {
      e: () => setEditing(rows.current ?? null),
      J: () => step(1),
      K: () => step(-1),
      "alt+ArrowDown": () => step(1),
      "alt+ArrowUp": () => step(-1),
      Delete: () => commands.remove(rows.targets),
      Backspace: () => commands.remove(rows.targets),
    }),
  });

  const { held } = drag;
  return (
    <div class={classes("entries", held && "dragging")}>
      <div class="rows-toolbar">
        <FilterBox label="Filter this list" />
        <span class="muted small" role="status">
          {shown.length < entries.length &&
            `${formatNumber(shown.length)} of ${formatNumber(entries.length)}`}
        </span>
        <ChoiceMenu label="Show" icon="filter" parameter="show" choices={FILTERS} />
        <ChoiceMenu label="Sort" icon="sort" parameter="sort" choices={ORDERS} />
      </div>
      {shown.length === 0 && (
        <Empty
          title="No paper here matches"
          actions={<Button onClick={() => navigate(`/lists/${list.id}`)}>Show all papers</Button>}
        />
      )}
      <PaperRows label={list.name} rows={rows}>
        {(entry, index) => (
          <EntryRow
            entry={entry}
            index={index}
            open={open}
            rows={rows}
            commands={commands}
            drag={editable && inListOrder ? drag : null}
            onEdit={() => setEditing(entry)}
          />
        )}
      </PaperRows>
      <SelectionBar rows={rows} from={open}>
        {editable && (
          <>
            <Menu variant="quiet" compact icon="arrow-right" text="Move to">
              <Destinations from={list.id} entries={rows.selected} commands={commands} />
            </Menu>
            <Button
              variant="quiet"
              compact
              icon="trash"
              onClick={() => commands.remove(rows.selected)}
            >
              Remove
            </Button>
          </>
        )}
      </SelectionBar>
      {editing && <EntryDialog open={open} entry={editing} onClose={() => setEditing(null)} />}
    </div>
  );
}

function Destinations(props: { from: string; entries: EntryView[]; commands: EntryCommands }) {
  const lists = useEditableLists().filter(({ id }) => id !== props.from);
  if (lists.length === 0) return <MenuHeading>You have no other list</MenuHeading>;
  return (
    <>
      {lists.map((list) => (
        <MenuItem
          key={list.id}
          hint={list.owner}
          onSelect={() => props.commands.transfer(props.entries, list)}
        >
          {list.name}
        </MenuItem>
      ))}
    </>
  );
}
