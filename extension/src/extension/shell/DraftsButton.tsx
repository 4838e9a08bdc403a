import { useState } from "preact/hooks";
import { Button } from "../../shared/ui/base/Button";
import { Dialog } from "../../shared/ui/base/Dialog";
import { count } from "../../shared/ui/base/format";
import { useWaitingDrafts } from "../../shared/ui/notes/useDraft";
import { lazyImport } from "../../shared/ui/text/lazy-import";

const useList = lazyImport(() => import("../../shared/ui/paper/DraftList"));

/** Shows only while there are drafts that are not open on this page. */
export function DraftsButton() {
  const { length } = useWaitingDrafts();
  const [open, setOpen] = useState(false);
  const list = useList(length > 0);
  return (
    <>
      {length > 0 && (
        <Button variant="quiet" compact icon="edit" onClick={() => setOpen(true)}>
          {count(length, "draft")}
        </Button>
      )}
      {open && (
        <Dialog title="Drafts" wide onClose={() => setOpen(false)}>
          {list && <list.DraftList />}
        </Dialog>
      )}
    </>
  );
}
