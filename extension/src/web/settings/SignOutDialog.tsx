import {
  Button,
  count,
  Dialog,
  dayOf,
  Notice,
  saveFile,
  toastError,
  useClient,
  useQuery,
} from "../../ui/base";
import { Form } from "../forms/Form";
import { signOut } from "../session";

export function SignOutDialog({ onClose }: { onClose(): void }) {
  const client = useClient();
  const status = useQuery("status");
  if (!status) return null;
  const waiting = status.pending + status.unsent;

  async function download() {
    saveFile(`postil-unsent-${dayOf(new Date())}.md`, await client.exportUnsent());
  }

  return (
    <Dialog title="Sign out?" onClose={onClose}>
      {waiting ? (
        <>
          <Notice tone="warning">
            {count(waiting, "change has", "changes have")} not reached the server, so your other
            devices do not have {waiting === 1 ? "it" : "them"}.
          </Notice>
          <p>
            Unsent work waits in this browser until you sign in here again, but it is lost if the
            browser's data is cleared. Keep a copy to be safe.
          </p>
          <div>
            <Button icon="download" data-autofocus onClick={() => download().catch(toastError)}>
              Export unsent work
            </Button>
          </div>
        </>
      ) : (
        <p>All your work is on the server. This browser's copy of it will be removed.</p>
      )}
      <Form
        action={waiting ? "Sign out anyway" : "Sign out"}
        variant={waiting ? "danger" : "primary"}
        onSubmit={() => signOut()}
        onCancel={onClose}
      />
    </Dialog>
  );
}
