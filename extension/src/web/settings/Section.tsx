import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { ErrorState, Loading, type Requested } from "../../shared/ui/base";
import "./settings.css";

interface SectionProps {
  title: string;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Section({ title, lead, actions, children }: SectionProps) {
  const titleId = useId();
  return (
    <section class="setting" aria-labelledby={titleId}>
      <div class="setting-header">
        <div class="grow">
          <h2 id={titleId}>{title}</h2>
          {lead && <p class="muted">{lead}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

interface ItemProps {
  /** An icon or an avatar. */
  mark?: ComponentChildren;
  title: ComponentChildren;
  detail?: ComponentChildren;
  /** The controls. */
  children?: ComponentChildren;
}

/** One line of a ul.items. Unlike a table's row, it folds to fit a phone. */
export function Item({ mark, title, detail, children }: ItemProps) {
  return (
    <li class="item">
      {mark}
      <div class="item-text">
        <div class="item-title">{title}</div>
        {detail && <div class="muted small">{detail}</div>}
      </div>
      {children && <div class="row">{children}</div>}
    </li>
  );
}

export function Loaded<T>(props: { from: Requested<T>; children(data: T): ComponentChildren }) {
  const { data, error, reload } = props.from;
  if (error) return <ErrorState error={error} onRetry={reload} />;
  return data === undefined ? <Loading /> : props.children(data);
}
