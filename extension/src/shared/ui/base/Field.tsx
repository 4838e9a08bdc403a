import type { ComponentChildren } from "preact";

/** Labels the one input, select or textarea inside it. */
export function Field(props: { label: string; hint?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label class="field">
        <span class="field-label">{props.label}</span>
        {props.children}
      </label>
      {props.hint && <span class="muted small">{props.hint}</span>}
    </div>
  );
}
