import "./library.css";
import type { ListView, NoteView } from "../../shared/model/client";
import {
  Button,
  count,
  Empty,
  Icon,
  Loading,
  Time,
  toast,
  useMutate,
  useQuery,
  VirtualList,
} from "../../shared/ui/base";
import { NoteCard } from "../../shared/ui/notes/NoteCard";
import { Page } from "../Page";
import { NotePaperLink } from "../paper/NotePaperLink";

export function BinPage() {
  const bin = useQuery("bin");
  if (!bin) return <Loading />;
  const { lists, notes } = bin;
  return (
    <Page title="Bin" lead="Deleted lists and notes wait here for 30 days.">
      {lists.length + notes.length === 0 && <Empty icon="trash" title="The bin is empty" />}
      {lists.length > 0 && (
        <section>
          <h2 class="eyebrow notes-group">Lists</h2>
          {lists.map((list) => (
            <DeletedList key={list.id} list={list} />
          ))}
        </section>
      )}
      {notes.length > 0 && (
        <section>
          <h2 class="eyebrow notes-group">Notes</h2>
          <VirtualList label="Deleted notes" items={notes} itemKey={({ id }) => id} estimate={130}>
            {(note) => <DeletedNote note={note} />}
          </VirtualList>
        </section>
      )}
    </Page>
  );
}

function DeletedList({ list }: { list: ListView }) {
  const mutate = useMutate();
  const space = useQuery("spaces")?.find(({ id }) => id === list.space_id);
  async function restore() {
    if (await mutate([{ name: "list.restore", args: { id: list.id } }]))
      toast(`Restored ${list.name}`);
  }
  return (
    <div class="row deleted-list">
      <Icon name="list" />
      <div class="grow">
        <p class="paper-link">{list.name}</p>
        <p class="muted small">
          {space?.kind === "team" ? space.name : "Private"} · {count(list.size, "paper")} · deleted{" "}
          <Time value={list.deleted_at as string} />
        </p>
      </div>
      {space?.role !== "viewer" && (
        <Button compact icon="undo" label={`Restore ${list.name}`} onClick={restore}>
          Restore
        </Button>
      )}
    </div>
  );
}

function DeletedNote({ note }: { note: NoteView }) {
  return (
    <div class="note-line starts-paper">
      <div>
        <NotePaperLink note={note} />
      </div>
      <div class="note-thread">
        <NoteCard note={note} />
      </div>
    </div>
  );
}
