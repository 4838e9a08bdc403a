import type { ButtonHTMLAttributes } from "preact";
import { classes } from "./format";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  variant?: "primary" | "quiet" | "danger";
  compact?: boolean;
  icon?: IconName;
  /** The accessible name and tooltip. A button that shows only an icon needs one. */
  label?: string;
  class?: string;
}

export function Button({ variant, compact, icon, label, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...rest}
      class={classes("button", variant, compact && "compact", !children && "icon-only", rest.class)}
    >
      {icon && <Icon name={icon} size={compact ? 14 : 16} />}
      {children}
    </button>
  );
}
