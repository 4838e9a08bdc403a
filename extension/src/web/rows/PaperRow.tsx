import "./rows.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Paper } from "../../shared/model/rows";
import { Button, classes } from "../../shared/ui/base";
import { FoundByLabel } from "../../shared/ui/paper/FoundByLabel";
import type { Hit } from "../../shared/ui/paper/hit";
import { paperLabel } from "../../shared/ui/paper/label";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { RichText } from "../../shared/ui/text/RichText";
import { useNews } from "../news/NewsProvider";
import type { Rows } from "./useRows";

interface PaperRowProps {
  paper: Paper & Partial<Hit>;
  index: number;
  rows: Rows<{ paper: Paper }>;
  href: string | undefined;
  /** For a visitor, who can select nothing and whose links lead off the site. */
  readOnly?: boolean;
  class?: string | false;
  handle?: ComponentChildren;
  actions?: ComponentChildren;
  /** Lines under the byline. */
  children?: ComponentChildren;
}

/** One paper in search results, the library or a list. */
export function PaperRow(props: PaperRowProps) {
  const { paper, index, rows, readOnly } = props;
  const title = useRef<HTMLAnchorElement>(null);
  const focused = rows.focused === index;
  const selected = rows.isSelected(paper.id);
  const open = rows.isOpen(paper.id);
  const unread = useNews().unreadSubjects.has(paper.id);

  useLayoutEffect(() => {
    if (focused) title.current?.focus({ preventScroll: true });
  }, [focused, index]);

  return (
    <div
      class={classes(
        "paper-row",
        rows.current?.paper === paper && "current",
        focused && "focused",
        selected && "selected",
        props.class,
      )}
      onFocusIn={() => focused || rows.point(paper.id)}
    >
      {props.handle}
      {!readOnly && (
        <label class="paper-row-select">
          <input
            type="checkbox"
            aria-label={`Select ${paperLabel(paper)}`}
            checked={selected}
            onClick={(event) => rows.toggleSelected(paper.id, event.shiftKey)}
          />
        </label>
      )}
      <div class="paper-row-text">
        <a
          ref={title}
          class="paper-link"
          href={props.href}
          rel={readOnly ? "noreferrer" : undefined}
        >
          {unread && <span class="unread-dot" role="img" aria-label="Unread notes:" />}
          <PaperTitle paper={paper} marks={paper.marks?.title} />
        </a>
        <PaperByline paper={paper} marks={paper.marks?.authors} full={open} />
        {paper.snippet && !open && (
          <p class="paper-snippet">
            <RichText text={paper.snippet.text} marks={paper.snippet.marks} />
          </p>
        )}
        <FoundByLabel hit={paper} />
        {props.children}
      </div>
      <div class="paper-row-actions">
        {props.actions}
        <Button
          variant="quiet"
          compact
          icon="chevron-down"
          class="paper-row-fold"
          label="Abstract"
          aria-expanded={open}
          disabled={!paper.abstract}
          onClick={() => rows.toggleOpen(paper.id)}
        />
      </div>
      {open && paper.abstract && (
        <p class="paper-row-abstract">
          <RichText text={paper.abstract} links />
        </p>
      )}
    </div>
  );
}
