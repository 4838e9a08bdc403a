import { newId } from "../../shared/model/ids";
import { Dialog, useClient } from "../../shared/ui/base";
import { Form } from "../forms/Form";
import { navigate } from "../router";
import { TeamNameField } from "./team/TeamNameField";

export function NewTeamDialog({ onClose }: { onClose(): void }) {
  const client = useClient();

  async function create({ name }: { name: string }) {
    const id = newId();
    await client.mutate([{ name: "team.create", args: { id, name: name.trim() } }]);
    onClose();
    navigate(`/teams/${id}`);
  }

  return (
    <Dialog title="New team" onClose={onClose}>
      <p class="muted">
        A team shares reading lists and discusses papers. You will be its owner, and can invite
        people by link.
      </p>
      <Form action="Create team" onSubmit={create} onCancel={onClose}>
        <TeamNameField />
      </Form>
    </Dialog>
  );
}
