import type { Note } from "../../model/rows";
import { Button } from "../base/Button";
import { Dialog } from "../base/Dialog";
import { formatDateTime } from "../base/dates";
import { useClient, useRequest, useUndoable } from "../base/hooks";
import { Empty, ErrorState, Loading, Notice } from "../base/states";
import { Markdown } from "../text/Markdown";

interface Version {
  id: string;
  body: string;
  saved_at: string;
}

export function NoteHistory({ note, onClose }: { note: Note; onClose(): void }) {
  const client = useClient();
  const undoable = useUndoable();
  const { data, error, reload } = useRequest(async () => {
    // The history lives on the server, which may not have the latest edit yet.
    await client.sync();
    return client.request<{ versions: Version[] }>("GET", `/notes/${note.id}/history`);
  }, [note.id]);
  const earlier = data?.versions.filter(({ body }) => body && body !== note.body);

  function restore({ body }: Version) {
    onClose();
    const args = { id: note.id, body, base_body: note.body };
    return undoable("Version restored", [{ name: "note.edit", args }]);
  }

  return (
    <Dialog title="Earlier versions" wide onClose={onClose}>
      {error && <ErrorState error={error} onRetry={reload} />}
      {!error && !earlier && <Loading />}
      {earlier?.length === 0 && (
        <Empty icon="history" title="No earlier version">
          Each edit keeps the text before it here. Only you can see it.
        </Empty>
      )}
      {!!earlier?.length && note.space_id !== note.author_id && (
        <Notice>Only you see these. The team will see a version that you restore.</Notice>
      )}
      {earlier?.map((version) => (
        <div key={version.id} class="note-version">
          <div class="row">
            <span class="grow muted small">{formatDateTime(version.saved_at)}</span>
            <Button compact icon="undo" onClick={() => restore(version)}>
              Restore
            </Button>
          </div>
          <Markdown text={version.body} />
        </div>
      ))}
    </Dialog>
  );
}
