import type { ComponentChildren } from "preact";
import { Button, classes, Notice } from "../../shared/ui/base";
import { useAction } from "./useAction";
import "./forms.css";

interface FormProps<Name extends string> {
  /** The verb on the button. */
  action: string;
  /** Gets the fields' values by name. If it rejects, its message is shown and they are kept. */
  onSubmit(values: Record<Name, string>, form: HTMLFormElement): Promise<unknown>;
  /** Adds a Cancel button, as a dialog's form needs. */
  onCancel?(): void;
  /** Puts the fields and the button on one line. */
  inline?: boolean;
  variant?: "primary" | "danger" | "plain";
  children?: ComponentChildren;
}

export function Form<Name extends string = never>(props: FormProps<Name>) {
  const { variant = "primary" } = props;
  const { run, busy, error } = useAction();

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const values = Object.fromEntries(new FormData(form)) as Record<Name, string>;
    run(() => props.onSubmit(values, form));
  }

  return (
    <form class={classes("form", props.inline && "inline")} method="post" onSubmit={submit}>
      {props.children}
      {error && <Notice tone="error">{error}</Notice>}
      <div class={props.onCancel ? "dialog-actions" : "form-actions"}>
        {props.onCancel && <Button onClick={props.onCancel}>Cancel</Button>}
        <Button type="submit" variant={variant === "plain" ? undefined : variant} aria-busy={busy}>
          {props.action}
        </Button>
      </div>
    </form>
  );
}
