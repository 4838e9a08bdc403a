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
  const safe = waiting === 0 && status.connection === "online";

  async function download() {
    saveFile(`postil-unsent-${dayOf(new Date())}.md`, await client.exportUnsent());
  }

  return (
    <Dialog title="Sign out?" onClose={onClose}>
      {safe ? (
        <p>All your work is on the server. This browser's copy of it will be removed.</p>
      ) : (
        <>
          <Notice tone="warning">
            {waiting
              ? `${count(waiting, "change has", "changes have")} not reached the server.`
              : "Postil cannot check just now that the server has all your work."}
          </Notice>
          <p>
            Your work stays in this browser until you sign in here again, but it is lost if the
            browser's data is cleared. Keep a copy to be safe.
          </p>
          <div>
            <Button icon="download" data-autofocus onClick={() => download().catch(toastError)}>
              Export unsent work
            </Button>
          </div>
        </>
      )}
      <Form
        action={safe ? "Sign out" : "Sign out anyway"}
        variant={safe ? "primary" : "danger"}
        onSubmit={() => signOut()}
        onCancel={onClose}
      />
    </Dialog>
  );
}
