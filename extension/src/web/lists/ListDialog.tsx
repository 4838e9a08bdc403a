import { useState } from "preact/hooks";
import { newId } from "../../shared/model/ids";
import type { List } from "../../shared/model/rows";
import { Dialog, Field, useClient } from "../../shared/ui/base";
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

  async function save({ name, description }: Record<"name" | "description", string>) {
    const trimmed = name.trim();
    if (base) {
      const renamed = trimmed === base.name ? {} : { name: trimmed };
      const args = { id: base.id, ...renamed, description, base_description: base.description };
      await client.mutate([{ name: "list.edit", args }]);
    } else {
      const args = { id: newId(), space_id: spaceId, name: trimmed, description };
      await client.mutate([{ name: "list.create", args }]);
      navigate(`/lists/${args.id}`);
    }
    onClose();
  }

  return (
    <Dialog title={base ? "Edit list" : "New list"} onClose={onClose}>
      <Form action={base ? "Save" : "Create list"} onSubmit={save} onCancel={onClose}>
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
            defaultValue={base?.description}
          />
        </Field>
      </Form>
    </Dialog>
  );
}
