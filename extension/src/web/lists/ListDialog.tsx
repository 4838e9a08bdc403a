import { useState } from "preact/hooks";
import { newId } from "../../shared/model/ids";
import type { List } from "../../shared/model/rows";
import { Dialog, Field, useClient } from "../../shared/ui/base";
import { UntoldMentions } from "../../shared/ui/notes/UntoldMentions";
import { useTextDraft } from "../../shared/ui/notes/useDraft";
import { WaitingDrafts } from "../../shared/ui/notes/WaitingDrafts";
import { Form } from "../forms/Form";
import { navigate } from "../router";

interface ListDialogProps {
  spaceId: string;
  /** The list to edit. Without one, the dialog makes a list and opens it. */
  list?: List;
  onClose(): void;
}

export function ListDialog({ spaceId, list, onClose }: ListDialogProps) {
  const client = useClient();
  // The edit is merged against what was shown, whatever a teammate has written since.
  const [base] = useState(list);
  const draft = useTextDraft(`description:${list?.id ?? spaceId}`, base?.description);
  const description = draft.text;

  async function save({ name }: Record<"name", string>) {
    const trimmed = name.trim();
    if (base) {
      const renamed = trimmed === base.name ? {} : { name: trimmed };
      const args = { id: base.id, ...renamed, description, base_description: draft.base };
      await client.mutate([{ name: "list.edit", args }]);
    } else {
      const args = { id: newId(), space_id: spaceId, name: trimmed, description };
      await client.mutate([{ name: "list.create", args }]);
      navigate(`/lists/${args.id}`);
    }
    draft.close();
    onClose();
  }

  function cancel() {
    draft.discard();
    onClose();
  }

  return (
    <Dialog title={base ? "Edit list" : "New list"} onClose={onClose}>
      <Form action={base ? "Save" : "Create list"} onSubmit={save} onCancel={cancel}>
        <Field label="Name">
          <input
            name="name"
            required
            pattern=".*\S.*"
            maxLength={200}
            autocomplete="off"
            defaultValue={base?.name}
          />
        </Field>
        <Field label="Description" hint="Optional. Markdown and $maths$ work.">
          <textarea
            name="description"
            rows={3}
            maxLength={20_000}
            value={description}
            onInput={({ currentTarget }) => draft.type(currentTarget.value)}
          />
        </Field>
        <WaitingDrafts drafts={draft.waiting} onResume={draft.resume} />
        <UntoldMentions text={description} />
      </Form>
    </Dialog>
  );
}
