import "./lists.css";
import { useState } from "preact/hooks";
import {
  Button,
  Empty,
  Loading,
  Menu,
  MenuItem,
  useMutate,
  useUndoable,
} from "../../shared/ui/base";
import { Suggestions } from "../../shared/ui/semantic/Suggestions";
import { Markdown } from "../../shared/ui/text/Markdown";
import { useMarkReadWhenVisible } from "../news/NewsProvider";
import { Page } from "../Page";
import { navigate } from "../router";
import { ExportMenu, idsOf } from "../rows/ExportMenu";
import { NotOnDevice } from "../shell/NotFound";
import { useShortcuts } from "../shortcuts";
import { LinkDialog } from "../zotero/LinkDialog";
import { LinkStatus } from "../zotero/LinkStatus";
import { type Addition, AddPapersDialog } from "./AddPapersDialog";
import { Entries, useShownEntries } from "./Entries";
import { ListDialog } from "./ListDialog";
import { ListProgress } from "./ListProgress";
import { ShareDialog } from "./ShareDialog";
import { useDropAndPaste } from "./useDropAndPaste";
import { type OpenList, useList } from "./useList";

export function ListPage({ id }: { id: string }) {
  const open = useList(id);
  if (open === undefined) return <Loading />;
  if (open === null) {
    return (
      <NotOnDevice thing="list">
        It may be in the bin, or in a team that you are not in.
      </NotOnDevice>
    );
  }
  return open.list.deleted_at ? <Deleted open={open} /> : <Live open={open} />;
}

function Deleted({ open: { list, editable } }: { open: OpenList }) {
  const mutate = useMutate();
  const restore = () => mutate([{ name: "list.restore", args: { id: list.id } }]);
  return (
    <Page title={list.name}>
      <Empty
        icon="trash"
        title="This list is in the bin"
        actions={editable && <Button onClick={restore}>Restore</Button>}
      >
        Deleted lists wait there for 30 days.
      </Empty>
    </Page>
  );
}

function Live({ open }: { open: OpenList }) {
  const { list, space, entries, team, editable } = open;
  const [adding, setAdding] = useState<Addition | null>(null);
  const fileOverPage = useDropAndPaste(editable ? setAdding : null);
  const add = () => setAdding({ text: "" });
  useMarkReadWhenVisible(list.id);
  useShortcuts({ a: editable && add });

  const addButton = editable && (
    <Button variant="primary" icon="plus" onClick={add}>
      Add papers
    </Button>
  );
  return (
    <Page
      wide
      title={list.name}
      eyebrow={team ? <a href={`/teams/${space.id}`}>{space.name}</a> : "Private list"}
      lead={list.description && <Markdown text={list.description} />}
      actions={
        <>
          {addButton}
          <ListActions open={open} />
        </>
      }
    >
      {list.zotero_link_id && <LinkStatus key={list.zotero_link_id} open={open} />}
      {entries.length > 0 ? (
        <>
          <ListProgress open={open} />
          <Entries open={open} />
          <Suggestions key={list.id} listId={list.id} entries={entries} editable={editable} />
        </>
      ) : (
        <Empty
          icon="list"
          title="Nothing on this list yet"
          actions={
            editable && (
              <a class="button" href={`/triage?list=${list.id}`}>
                Triage a venue
              </a>
            )
          }
        >
          {editable
            ? "Paste links, ids or citations anywhere on this page, or drop a BibTeX, RIS or CSV file on it."
            : "Papers appear here as the team’s editors add them."}
        </Empty>
      )}
      {fileOverPage && <div class="drop-hint">Drop the file to add its papers</div>}
      {adding && <AddPapersDialog open={open} addition={adding} onClose={() => setAdding(null)} />}
    </Page>
  );
}

function ListActions({ open }: { open: OpenList }) {
  const { list, space, team, editable } = open;
  const undoable = useUndoable();
  const [dialog, setDialog] = useState<"edit" | "share" | "zotero" | null>(null);
  const close = () => setDialog(null);
  const shown = useShownEntries(open);

  async function remove() {
    const args = { id: list.id };
    if (!(await undoable(`${list.name} is in the bin`, [{ name: "list.delete", args }]))) return;
    navigate(team ? `/teams/${space.id}` : "/library");
  }

  return (
    <>
      <Button icon="share" onClick={() => setDialog("share")}>
        Share
      </Button>
      <ExportMenu space={space} source={() => ({ list_id: list.id, paper_ids: idsOf(shown) })} />
      {editable && (
        <Menu icon="more" label="More for this list">
          <MenuItem icon="edit" onSelect={() => setDialog("edit")}>
            Name and description…
          </MenuItem>
          <MenuItem icon="triage" onSelect={() => navigate(`/triage?list=${list.id}`)}>
            Triage into this list
          </MenuItem>
          <MenuItem icon="sync" onSelect={() => setDialog("zotero")}>
            {list.zotero_link_id ? "Zotero link…" : "Link to Zotero…"}
          </MenuItem>
          <hr />
          <MenuItem icon="trash" danger onSelect={remove}>
            Delete list
          </MenuItem>
        </Menu>
      )}
      {dialog === "edit" && <ListDialog spaceId={space.id} list={list} onClose={close} />}
      {dialog === "share" && <ShareDialog open={open} onClose={close} />}
      {dialog === "zotero" && <LinkDialog open={open} onClose={close} />}
    </>
  );
}
