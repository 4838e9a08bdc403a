import type { Note } from "../../model/rows";
import { Button } from "../base/Button";
import { Dialog } from "../base/Dialog";
import { formatDateTime } from "../base/dates";
import { useClient, useMutate, useRequest } from "../base/hooks";
import { Empty, ErrorState, Loading } from "../base/states";
import { toast } from "../base/toast";
import { Markdown } from "../text/Markdown";

interface Version {
  id: string;
  body: string;
  saved_at: string;
}

export function NoteHistory({ note, onClose }: { note: Note; onClose(): void }) {
  const client = useClient();
  const mutate = useMutate();
  const { data, error, reload } = useRequest(async () => {
    // The history lives on the server, which may not have the latest edit yet.
    await client.sync();
    return client.request<{ versions: Version[] }>("GET", `/notes/${note.id}/history`);
  }, [note.id]);
  const earlier = data?.versions.filter(({ body }) => body && body !== note.body);
  const rewrite = (base_body: string, body: string) =>
    mutate([{ name: "note.edit", args: { id: note.id, body, base_body } }]);

  async function restore({ body }: Version) {
    if (!(await rewrite(note.body, body))) return;
    onClose();
    toast("Version restored", { undo: () => rewrite(body, note.body) });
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
