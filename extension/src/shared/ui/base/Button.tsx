import type { ButtonHTMLAttributes } from "preact";
import { classes } from "./format";
import { Icon, type IconName } from "./Icon";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  variant?: "primary" | "quiet" | "danger";
  compact?: boolean;
  icon?: IconName;
  /** The accessible name and tooltip. A button that shows only an icon needs one. */
  label?: string;
  /** Ignores the second click of a double click, which may land on the next row's button. */
  once?: boolean;
  class?: string;
}

export function Button({ variant, compact, icon, label, once, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      {...rest}
      onClick={(event) => (once && event.detail > 1) || rest.onClick?.(event)}
      class={classes("button", variant, compact && "compact", !children && "icon-only", rest.class)}
    >
      {icon && <Icon name={icon} size={compact ? 14 : 16} />}
      {children}
    </button>
  );
}
