import "./page.css";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { classes } from "../shared/ui/base";

/** Names the browser's tab and history entry. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Postil`;
  }, [title]);
}

interface PageProps {
  title: string;
  /** A small line above the title, such as the team's name. */
  eyebrow?: ComponentChildren;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  wide?: boolean;
  children?: ComponentChildren;
}

/** A view's frame inside the shell: its heading, then its content. */
export function Page({ title, eyebrow, lead, actions, wide, children }: PageProps) {
  useTitle(title);
  return (
    <div class={classes("page", wide && "wide")}>
      <header class="page-header">
        <div class="page-heading">
          {eyebrow && <p class="eyebrow">{eyebrow}</p>}
          <h1>{title}</h1>
          {lead && <div class="page-lead">{lead}</div>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
