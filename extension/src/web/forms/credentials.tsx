import { useId, useState } from "preact/hooks";
import { Button, Field } from "../../shared/ui/base";

const MIN_PASSWORD_LENGTH = 8;

export function NameField(props: { hint?: string; fixed?: string }) {
  return (
    <Field label="Name" hint={props.hint}>
      <input
        name="name"
        required
        autocomplete="username"
        autocapitalize="none"
        spellcheck={false}
        defaultValue={props.fixed}
        readOnly={props.fixed !== undefined}
      />
    </Field>
  );
}

interface PasswordProps {
  label?: string;
  name?: string;
  /** The person is choosing it, not recalling it. */
  isNew?: boolean;
}

/** A way to see the password stands in for typing it twice. */
export function PasswordField({ label = "Password", name = "password", isNew }: PasswordProps) {
  const [shown, setShown] = useState(false);
  const id = useId();
  return (
    <div class="field">
      <label class="field-label" for={id}>
        {label}
      </label>
      <div class="password-field">
        <input
          id={id}
          name={name}
          {...(shown ? { type: "text" } : { type: "password" })}
          required
          minLength={isNew ? MIN_PASSWORD_LENGTH : undefined}
          autocomplete={isNew ? "new-password" : "current-password"}
          autocapitalize="none"
          spellcheck={false}
        />
        <Button
          variant="quiet"
          compact
          icon={shown ? "eye-off" : "eye"}
          label={shown ? "Hide what you typed" : "Show what you typed"}
          onClick={() => setShown(!shown)}
        />
      </div>
      {isNew && <span class="muted small">At least {MIN_PASSWORD_LENGTH} characters.</span>}
    </div>
  );
}
