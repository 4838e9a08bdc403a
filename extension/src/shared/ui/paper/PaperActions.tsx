import "./paper.css";
import { setStatus } from "../../model/changes";
import type { Paper, ReadingStatus } from "../../model/rows";
import { Button } from "../base/Button";
import { webUrl } from "../base/format";
import { useMutate, useQuery, useUndoable } from "../base/hooks";
import { Icon } from "../base/Icon";
import { Menu, MenuItem } from "../base/Menu";
import { CiteMenu } from "./CiteMenu";
import { ListMenu } from "./ListMenu";
import { STATUS_NAMES } from "./label";

interface Props {
  paper: Paper;
  /** Small, with icons in place of most words. */
  compact?: boolean;
}

export function PaperActions({ paper, compact = false }: Props) {
  const page = webUrl(paper.url);
  const pdf = webUrl(paper.pdf_url);
  const linkClass = compact ? "button compact quiet" : "button";
  return (
    <div class="paper-actions">
      <SaveControl paper={paper} compact={compact} />
      <ListMenu papers={[paper]} compact={compact} />
      <CiteMenu paper={paper} compact={compact} />
      {page && (
        <a class={linkClass} href={page} target="_blank" rel="noreferrer" title={page}>
          <Icon name="external" size={compact ? 14 : 16} />
          Open
        </a>
      )}
      {pdf && (
        <a class={linkClass} href={pdf} target="_blank" rel="noreferrer" title={pdf}>
          {!compact && <Icon name="file" />}
          PDF
        </a>
      )}
    </div>
  );
}

function SaveControl({ paper, compact }: Props) {
  const mutate = useMutate();
  const undoable = useUndoable();
  const status = useQuery("holding", paper.id)?.reading?.status;
  const set = (to: ReadingStatus) => mutate([setStatus(paper.id, to)], [paper]);

  if (!status) {
    return (
      <Button icon="bookmark" variant="primary" compact={compact} onClick={() => set("to_read")}>
        Save
      </Button>
    );
  }
  const unsave = () => undoable("No longer saved", [setStatus(paper.id, null)], [paper]);
  return (
    <Menu icon={status} text={STATUS_NAMES[status]} compact={compact} class="paper-saved">
      {(Object.keys(STATUS_NAMES) as ReadingStatus[]).map((choice) => (
        <MenuItem
          key={choice}
          icon={choice}
          checked={choice === status}
          onSelect={() => set(choice)}
        >
          {STATUS_NAMES[choice]}
        </MenuItem>
      ))}
      <hr />
      <MenuItem icon="close" onSelect={unsave}>
        Remove from saved
      </MenuItem>
    </Menu>
  );
}
