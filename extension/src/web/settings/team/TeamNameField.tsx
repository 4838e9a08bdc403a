import { Field } from "../../../shared/ui/base";

export function TeamNameField({ name }: { name?: string }) {
  return (
    <Field label="Team name">
      <input
        name="name"
        required
        pattern=".*\S.*"
        maxLength={200}
        autocomplete="off"
        defaultValue={name}
      />
    </Field>
  );
}
