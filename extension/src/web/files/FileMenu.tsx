import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { FileView } from "../../shared/model/client";
import { send } from "../../shared/store/http";
import {
  ConfirmDialog,
  Menu,
  MenuHeading,
  MenuItem,
  saveFile,
  toast,
  toastError,
  useClient,
  useMutate,
  useQuery,
} from "../../shared/ui/base";
import { href } from "../router";
import { THIS_SERVER } from "../session";
import { MoveFileDialog } from "./MoveFileDialog";
import { OfflineCopies } from "./offline-copies";

interface Props {
  file: FileView;
  /** Further items, shown first. */
  children?: ComponentChildren;
  onDeleted?(): void;
}

export function FileMenu({ file, children, onDeleted }: Props) {
  const client = useClient();
  const mutate = useMutate();
  const [dialog, setDialog] = useState<"move" | "delete" | null>(null);
  const accountId = useQuery("account")?.id ?? "";
  const mine = accountId === file.owner_id;
  const ready = file.state === "ready";
  const has = (teamId: string) => file.team_ids.includes(teamId);
  const teams = (useQuery("spaces") ?? []).filter(({ id, kind, role }) => {
    if (kind !== "team") return false;
    return has(id) ? mine || role === "owner" : mine && ready && role !== "viewer";
  });
  const close = () => setDialog(null);
  async function remove() {
    if (await mutate([{ name: "file.delete", args: { id: file.id } }])) onDeleted?.();
  }

  async function toggle(team_id: string, team: string) {
    const name = has(team_id) ? "file.unshare" : "file.share";
    if ((await mutate([{ name, args: { id: file.id, team_id } }])) && name === "file.share") {
      toast(`Shared with ${team}, with any comments that other programs wrote into the file.`);
    }
  }

  async function fromServer(withNotes: boolean): Promise<Blob> {
    toast("Preparing the download…");
    // The server writes in only the highlights that have reached it.
    if (withNotes) await client.sync();
    const path = href(`/files/${file.id}/content`, { notes: withNotes ? "true" : null });
    return (await send(THIS_SERVER, "GET", path)).blob();
  }

  async function download(withNotes: boolean) {
    const kept = !withNotes && (await new OfflineCopies(accountId).content(file.sha256 ?? ""));
    const content = kept || (await fromServer(withNotes));
    const name = file.name.replace(/\.pdf$/i, "") || "paper";
    saveFile(`${name}${withNotes ? " with highlights" : ""}.pdf`, content);
  }

  return (
    <>
      <Menu variant="quiet" icon="more" label="More for this PDF">
        {children}
        {ready && (
          <MenuItem icon="highlight" onSelect={() => download(true).catch(toastError)}>
            Download with highlights
          </MenuItem>
        )}
        {file.sha256 && (
          <MenuItem icon="download" onSelect={() => download(false).catch(toastError)}>
            Download the original
          </MenuItem>
        )}
        {teams.length > 0 && <MenuHeading>Share this PDF with</MenuHeading>}
        {teams.map(({ id, name }) => (
          <MenuItem key={id} icon="team" checked={has(id)} onSelect={() => toggle(id, name)}>
            {name}
          </MenuItem>
        ))}
        {mine && ready && (
          <>
            <hr />
            <MenuItem icon="arrow-right" onSelect={() => setDialog("move")}>
              Move to another paper
            </MenuItem>
          </>
        )}
        {mine && (
          <MenuItem icon="trash" danger onSelect={ready ? () => setDialog("delete") : remove}>
            Delete this PDF
          </MenuItem>
        )}
      </Menu>
      {dialog === "move" && <MoveFileDialog file={file} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmDialog
          title="Delete this PDF?"
          action="Delete PDF"
          danger
          onConfirm={remove}
          onClose={close}
        >
          <p>
            {file.name} is deleted for good{file.team_ids.length > 0 && ", for your teams too"}. Its
            highlights and notes stay on the paper.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}
