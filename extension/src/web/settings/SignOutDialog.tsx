import { Dialog, useQuery } from "../../shared/ui/base";
import { SignOutWarning, serverHasAll } from "../../shared/ui/paper/SignOutWarning";
import { Form } from "../forms/Form";
import { signOut } from "../session";

export function SignOutDialog({ onClose }: { onClose(): void }) {
  const status = useQuery("status");
  if (!status) return null;
  const safe = serverHasAll(status);
  return (
    <Dialog title="Sign out?" onClose={onClose}>
      <SignOutWarning status={status} />
      <Form
        action={safe ? "Sign out" : "Sign out anyway"}
        variant={safe ? "primary" : "danger"}
        onSubmit={() => signOut()}
        onCancel={onClose}
      />
    </Dialog>
  );
}
