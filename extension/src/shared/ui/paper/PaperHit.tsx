import type { ComponentChildren } from "preact";
import type { Paper } from "../../model/rows";
import { classes, count } from "../base/format";
import { useQuery } from "../base/hooks";
import { Icon } from "../base/Icon";
import { RichText } from "../text/RichText";
import { FoundByLabel } from "./FoundByLabel";
import type { Hit } from "./hit";
import { STATUS_NAMES } from "./label";
import { PaperByline } from "./PaperByline";
import { PaperTitle } from "./PaperTitle";

interface Props {
  hit: Paper & Partial<Hit>;
  href?: string;
  onOpen?(): void;
  /** The one that the keyboard is on. */
  active?: boolean;
  id?: string;
  /** Shown under the snippet. */
  detail?: ComponentChildren;
  /** Actions, shown beside the text. */
  children?: ComponentChildren;
}

export function PaperHit({ hit, href, onOpen, active, id, detail, children }: Props) {
  const title = <PaperTitle paper={hit} marks={hit.marks?.title} />;
  return (
    <div id={id} class={classes("paper-hit", active && "active")}>
      <div class="paper-hit-text">
        {href ? (
          <a class="paper-hit-title" href={href} onClick={onOpen}>
            {title}
          </a>
        ) : onOpen ? (
          <button type="button" class="paper-hit-title" onClick={onOpen}>
            {title}
          </button>
        ) : (
          <span class="paper-hit-title">{title}</span>
        )}
        <PaperByline paper={hit} marks={hit.marks?.authors} />
        {hit.snippet && (
          <p class="paper-snippet">
            <RichText text={hit.snippet.text} marks={hit.snippet.marks} />
          </p>
        )}
        {detail}
        <FoundByLabel hit={hit} />
        <SavedStateBadges paperId={hit.id} />
      </div>
      {children && <div class="paper-hit-actions">{children}</div>}
    </div>
  );
}

/** Read from the device rather than the hit, so that it follows each change at once. */
export function SavedStateBadges({ paperId }: { paperId: string }) {
  const holding = useQuery("holding", paperId);
  if (!holding) return null;
  const { reading, notes, lists } = holding;
  return (
    <span class="paper-standing">
      {reading && (
        <span>
          <Icon name={reading.status} size={13} /> {STATUS_NAMES[reading.status]}
        </span>
      )}
      {notes > 0 && (
        <span>
          <Icon name="note" size={13} /> {count(notes, "note")}
        </span>
      )}
      {lists.map((list) => (
        <span key={list.id} class="truncate">
          <Icon name="list" size={13} /> {list.name}
        </span>
      ))}
    </span>
  );
}
