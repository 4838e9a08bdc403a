import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import { messageOf } from "./format";
import { Icon, type IconName } from "./Icon";

interface EmptyProps {
  title: string;
  icon?: IconName;
  /** The way forward. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Empty({ title, icon, actions, children }: EmptyProps) {
  return (
    <div class="state">
      {icon && <Icon name={icon} size={32} />}
      <p class="state-title">{title}</p>
      {children && <p>{children}</p>}
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function Loading({ label = "Loading…" }: { label?: string }) {
  return (
    <div class="state loading" role="status">
      {label}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }) {
  return (
    <div role="alert">
      <Empty
        icon="alert"
        title="That did not work"
        actions={onRetry && <Button onClick={onRetry}>Try again</Button>}
      >
        {messageOf(error)}
      </Empty>
    </div>
  );
}

export function Notice(props: { tone?: "warning" | "error"; children: ComponentChildren }) {
  return (
    <div class={`notice ${props.tone ?? ""}`} role={props.tone === "error" ? "alert" : "status"}>
      {props.children}
    </div>
  );
}
