import type { EntryView } from "../../shared/model/client";
import { Avatar, classes, count, Icon, Menu, MenuItem } from "../../shared/ui/base";
import { Markdown } from "../../shared/ui/text/Markdown";
import { href, place } from "../router";
import { PaperRow } from "../rows/PaperRow";
import { StatusMenu } from "../rows/status";
import type { Rows } from "../rows/useRows";
import type { EntryCommands } from "./commands";
import { Presentation, VoteButton } from "./entry-parts";
import { readersOf } from "./sort-and-filter";
import type { Drag } from "./useDrag";
import type { OpenList } from "./useList";

const FACES_SHOWN = 3;

interface EntryRowProps {
  entry: EntryView;
  index: number;
  open: OpenList;
  rows: Rows<EntryView>;
  commands: EntryCommands;
  /** Null while the entries cannot be reordered. */
  drag: Drag<EntryView> | null;
  onEdit(): void;
}

export function EntryRow(props: EntryRowProps) {
  const { entry, index, open, rows, commands, drag } = props;
  const { paper } = entry;
  const held = drag?.held;
  const context = { ...Object.fromEntries(place.value.query), list: entry.list_id };
  return (
    <PaperRow
      paper={paper}
      index={index}
      rows={rows}
      href={href(`/papers/${paper.id}`, context)}
      class={classes(
        held?.item.id === entry.id && "held",
        held?.gap === 0 && index === 0 && "drop-above",
        held?.gap === index + 1 && "drop-below",
      )}
      handle={
        drag && (
          <span
            class="grip"
            title="Drag to reorder"
            onPointerDown={(event) => drag.start(entry, event)}
          >
            <Icon name="grip" />
          </span>
        )
      }
      actions={
        <>
          <Presentation entry={entry} members={open.members} />
          {open.team && <Readers entry={entry} open={open} />}
          <span class="entry-notes">
            {entry.notes > 0 && (
              <span role="img" aria-label={count(entry.notes, "note")}>
                <Icon name="note" size={14} /> {entry.notes}
              </span>
            )}
          </span>
          <VoteButton entry={entry} open={open} onVote={() => commands.vote([entry])} />
          <StatusMenu paper={paper} status={entry.status} />
          {open.editable && <EntryMenu {...props} />}
        </>
      }
    >
      {entry.remark && (
        <div class="entry-remark">
          <Markdown text={entry.remark} />
        </div>
      )}
    </PaperRow>
  );
}

function Readers({ entry, open: { members, me } }: { entry: EntryView; open: OpenList }) {
  const ids = readersOf(entry, me);
  const readers = members.filter(({ id }) => ids.includes(id));
  if (readers.length === 0) return <span class="entry-readers" />;
  const label = `Read by ${readers.map(({ name }) => name).join(", ")}`;
  const faces = readers.length > FACES_SHOWN ? readers.slice(0, FACES_SHOWN - 1) : readers;
  return (
    <span class="entry-readers" role="img" aria-label={label} title={label}>
      {faces.map(({ id, name, seat }) => (
        <Avatar key={id} name={name} seat={seat} />
      ))}
      {faces.length < readers.length && (
        <span class="avatar">+{readers.length - faces.length}</span>
      )}
    </span>
  );
}

function EntryMenu({ entry, index, rows, commands, drag, onEdit }: EntryRowProps) {
  const moves = [
    ["Move to the top", 0],
    ["Move up", index - 1],
    ["Move down", index + 2],
    ["Move to the bottom", rows.items.length],
  ] as const;
  return (
    <Menu variant="quiet" compact icon="more" label="More for this paper">
      <MenuItem icon="edit" onSelect={onEdit}>
        Remark, presenter and date…
      </MenuItem>
      {drag &&
        moves.map(([name, gap], at) => (
          <MenuItem
            key={name}
            icon={at < 2 ? "arrow-up" : "arrow-down"}
            disabled={index === (at < 2 ? 0 : rows.items.length - 1)}
            onSelect={() => commands.move([entry], rows.items, gap)}
          >
            {name}
          </MenuItem>
        ))}
      <hr />
      <MenuItem icon="trash" danger onSelect={() => commands.remove([entry])}>
        Remove from the list
      </MenuItem>
    </Menu>
  );
}
