import { useState } from "preact/hooks";
import type { Change } from "../../../shared/model/mutations";
import { Button, ConfirmDialog, Dialog, Field, toast, useMutate } from "../../../shared/ui/base";
import { Form } from "../../forms/Form";
import { navigate } from "../../router";
import { Section } from "../Section";
import type { TeamProps } from "./Members";
import { isOnlyOwner } from "./roles";

/** Leaving a team, and deleting it. */
export function LeaveOrDelete({ team, members, me }: TeamProps) {
  const mutate = useMutate();
  const [asking, setAsking] = useState<"leave" | "delete">();
  const close = () => setAsking(undefined);
  const needed = isOnlyOwner(me, members);

  async function depart(change: Change, message: string) {
    if (!(await mutate([change]))) return;
    navigate("/settings/teams", { replace: true });
    toast(message);
  }

  function leave() {
    const args = { space_id: team.id, account_id: me.id };
    depart({ name: "member.remove", args }, `You left ${team.name}`);
  }

  async function remove({ name }: { name: string }) {
    if (name.trim() !== team.name) throw new Error("That is not this team's name.");
    await depart({ name: "team.delete", args: { id: team.id } }, `${team.name} was deleted`);
  }

  return (
    <>
      <Section
        title="Leave"
        lead={
          needed
            ? "You are the only owner. Hand the team over to another member first."
            : "Your notes and remarks stay with the team, and you get private copies."
        }
        actions={
          <Button variant="danger" disabled={needed} onClick={() => setAsking("leave")}>
            Leave team
          </Button>
        }
      />
      {team.role === "owner" && (
        <Section
          title="Delete"
          lead="The lists go for everyone. Each member gets private copies of their own notes and remarks."
          actions={
            <Button variant="danger" onClick={() => setAsking("delete")}>
              Delete team
            </Button>
          }
        />
      )}
      {asking === "leave" && (
        <ConfirmDialog
          title={`Leave ${team.name}?`}
          action="Leave"
          danger
          onConfirm={leave}
          onClose={close}
        >
          <p>
            Its lists and discussion are cleared from your devices. To come back you will need a new
            invitation.
          </p>
        </ConfirmDialog>
      )}
      {asking === "delete" && (
        <Dialog title={`Delete ${team.name}?`} onClose={close}>
          <p>
            Its lists, votes and dates are deleted for everyone, and do not go to the bin. Export
            any list that you want to keep first.
          </p>
          <Form action="Delete for everyone" variant="danger" onSubmit={remove} onCancel={close}>
            <Field label="Type the team's name to confirm">
              <input name="name" required autocomplete="off" />
            </Field>
          </Form>
        </Dialog>
      )}
    </>
  );
}
