import "./library.css";
import { useMemo } from "preact/hooks";
import type { NoteView } from "../../shared/model/client";
import { hasTag } from "../../shared/model/filters";
import {
  classes,
  count,
  Empty,
  Loading,
  parseDate,
  useClient,
  useQuery,
  useRequest,
  VirtualList,
} from "../../shared/ui/base";
import { NoteCard } from "../../shared/ui/notes/NoteCard";
import { Page } from "../Page";
import { NotePaperLink } from "../paper/NotePaperLink";
import { navigate, place, withQuery } from "../router";
import { ChoiceMenu, FilterBox } from "../rows/controls";
import { ExportMenu } from "../rows/ExportMenu";
import { AfterFirstSync } from "./AfterFirstSync";
import { type NoteLine, noteLines } from "./note-groups";
import { TagBar } from "./TagBar";

const GROUPINGS = { "": { name: "By date" }, tag: { name: "By tag" } };
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });

export function NotesPage() {
  const me = useQuery("account")?.id;
  return me ? <MyNotes me={me} /> : <Loading />;
}

function MyNotes({ me }: { me: string }) {
  const notes = useQuery("notes", { authorId: me });
  if (!notes) return <Loading />;
  if (notes.length > 0) return <Notes notes={notes} />;
  return (
    <Page title="My notes">
      <AfterFirstSync>
        <Empty icon="note" title="No notes yet">
          Open a paper and select words in its abstract. Your notes are private until you share
          them.
        </Empty>
      </AfterFirstSync>
    </Page>
  );
}

function Notes({ notes }: { notes: NoteView[] }) {
  const client = useClient();
  const { query } = place.value;
  const [typed, tag] = [query.get("q")?.trim(), query.get("tag")];
  const by = query.get("by") === "tag" && !tag ? "tag" : "day";
  const search = typed ? () => client.query("searchNotes", typed, Number.MAX_SAFE_INTEGER) : null;
  const found = useRequest(search, [typed, notes]).data;

  const shown = useMemo(() => {
    const ids = found && new Set(found.map(({ id }) => id));
    return notes.filter((note) => (!ids || ids.has(note.id)) && (!tag || hasTag(note.tags, tag)));
  }, [notes, found, tag]);
  const lines = useMemo(() => noteLines(shown, by), [shown, by]);
  const paperIds = () => [...new Set(shown.map((note) => note.paper_id))];

  return (
    <Page
      title="My notes"
      actions={<ExportMenu source={() => ({ paper_ids: paperIds() })} notes={shown} />}
    >
      <TagBar rows={notes} />
      <div>
        <div class="rows-toolbar">
          <FilterBox label="Search my notes" />
          <span class="muted small" role="status">
            {count(shown.length, "note")}
          </span>
          <ChoiceMenu label="Group" icon="sort" parameter="by" choices={GROUPINGS} />
        </div>
        {shown.length === 0 && <Empty title="No note matches" />}
        <VirtualList label="My notes" items={lines} itemKey={({ key }) => key} estimate={130}>
          {(line) => <Line line={line} by={by} />}
        </VirtualList>
      </div>
    </Page>
  );
}

function headingOf(group: string, by: "day" | "tag"): string {
  if (by === "day") return DAY.format(parseDate(group));
  return group ? `#${group}` : "Without a tag";
}

function Line({ line: { note, group, startsPaper }, by }: { line: NoteLine; by: "day" | "tag" }) {
  return (
    <>
      {group !== undefined && <h2 class="eyebrow notes-group">{headingOf(group, by)}</h2>}
      <div class={classes("note-line", startsPaper && "starts-paper")}>
        <div>{startsPaper && <NotePaperLink note={note} />}</div>
        <div class="note-thread">
          <NoteCard
            note={note}
            onQuoteClick={() => navigate(`/papers/${note.paper_id}?note=${note.id}`)}
            onTagClick={(tag) => navigate(withQuery({ tag }))}
          />
        </div>
      </div>
    </>
  );
}
