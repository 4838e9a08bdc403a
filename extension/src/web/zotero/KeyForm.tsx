import { Field, useClient } from "../../shared/ui/base";
import { Form } from "../forms/Form";

const NEW_KEY =
  "https://www.zotero.org/settings/keys/new?name=Postil&library_access=1&notes_access=1&write_access=1&all_groups=write";

export function KeyForm({ onSaved, onCancel }: { onSaved(): void; onCancel(): void }) {
  const client = useClient();
  async function save(typed: Record<"key", string>) {
    // A paste may bring a label or quotes along.
    const [key, other] = typed.key.match(/[A-Za-z0-9]{16,}/g) ?? [];
    if (!key || other) throw new Error("Paste one Zotero key, which has 24 letters and digits.");
    await client.request("PUT", "/me/zotero", { key });
    onSaved();
  }
  return (
    <Form action="Save key" onSubmit={save} onCancel={onCancel}>
      <p>
        <a href={NEW_KEY} target="_blank" rel="noreferrer">
          Make a key on zotero.org
        </a>{" "}
        with library, notes and write access, and paste it here. For a group’s library, give it that
        group too.
      </p>
      <Field label="Zotero key" hint="It is stored encrypted, and never shown again.">
        <input name="key" required autocomplete="off" autocapitalize="off" spellcheck={false} />
      </Field>
    </Form>
  );
}
