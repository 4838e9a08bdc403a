import "./zotero.css";
import { useState } from "preact/hooks";
import { Button, ConfirmDialog, count, Dialog, Icon } from "../../shared/ui/base";
import { Item, Section } from "../settings/Section";
import { useResource } from "../settings/useResource";
import { useOnReturn } from "../useOnReturn";
import { KeyForm } from "./KeyForm";
import type { ZoteroAccount } from "./types";

export function ZoteroSettings() {
  const account = useResource<ZoteroAccount>("/me/zotero");
  useOnReturn(account.reload);
  const [dialog, setDialog] = useState<"key" | "remove" | null>(null);
  const close = () => setDialog(null);
  const { username = null, refused, lists = [] } = account.data ?? {};

  return (
    <Section title="Zotero">
      <ul class="zotero-terms">
        <li>
          <b>To bring a whole library,</b> choose File → Export Library in Zotero, with the format
          Zotero RDF and its notes, files and annotations. Zip the folder that it makes, and drop
          the zip above. If that is over 256 MB, export a collection at a time, or ask an admin to
          run <code>postil import</code> on your Zotero data folder.
        </li>
        <li>
          <b>To keep a list and a collection in step,</b> choose “Link to Zotero” in the list’s
          menu.
        </li>
      </ul>
      {username !== null && (
        <ul class="items">
          <Item
            mark={<Icon name={refused ? "alert" : "lock"} size={18} />}
            title={`Key for ${username}`}
            detail={
              <>
                {refused && "Zotero no longer accepts it. "}
                {lists.length > 0 ? "Used by " : "No list uses it."}
                {lists.map(({ id, name }, index) => (
                  <span key={id}>
                    {index > 0 && ", "}
                    <a href={`/lists/${id}`}>{name}</a>
                  </span>
                ))}
              </>
            }
          >
            <Button compact onClick={() => setDialog("key")}>
              Replace key
            </Button>
            <Button compact variant="danger" onClick={() => setDialog("remove")}>
              Remove key
            </Button>
          </Item>
        </ul>
      )}
      {dialog === "key" && (
        <Dialog title="New Zotero key" onClose={close}>
          <KeyForm
            onSaved={() => {
              close();
              account.reload();
            }}
            onCancel={close}
          />
        </Dialog>
      )}
      {dialog === "remove" && (
        <ConfirmDialog
          title="Remove the Zotero key?"
          action="Remove"
          danger
          onConfirm={() => account.attempt("DELETE", "/me/zotero")}
          onClose={close}
        >
          <p>
            {lists.length > 0 && `This unlinks ${count(lists.length, "list")}. `}
            Postil and Zotero both keep what they have. You can also revoke the key on zotero.org.
          </p>
        </ConfirmDialog>
      )}
    </Section>
  );
}
