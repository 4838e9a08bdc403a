import "./paper.css";
import { ApiError } from "../../model/api-error";
import { setStatus } from "../../model/changes";
import type { Client } from "../../model/client";
import { describeMissing } from "../../model/record-needs";
import type { Paper, ReadingStatus } from "../../model/rows";
import { Button } from "../base/Button";
import { copyText } from "../base/copy-and-download";
import { webUrl } from "../base/format";
import { useClient, useMutate, useQuery, useUndoable } from "../base/hooks";
import { Icon } from "../base/Icon";
import { Menu, MenuItem } from "../base/Menu";
import { toast, toastError } from "../base/toast";
import { ListMenu } from "./ListMenu";
import { STATUS_NAMES } from "./label";

const CITATION_FORMATS = { bibtex: "BibTeX", text: "plain citation", ris: "RIS" };

interface Props {
  paper: Paper;
  /** Small, with icons in place of most words. */
  compact?: boolean;
}

export function PaperActions({ paper, compact = false }: Props) {
  const client = useClient();
  const page = webUrl(paper.url);
  const pdf = webUrl(paper.pdf_url);
  const linkClass = compact ? "button compact quiet" : "button";
  return (
    <div class="paper-actions">
      <SaveControl paper={paper} compact={compact} />
      <ListMenu papers={[paper]} compact={compact} />
      <Menu
        icon="copy"
        text="Cite"
        label="Cite: copy a citation"
        compact={compact}
        variant={compact ? "quiet" : undefined}
      >
        {Object.entries(CITATION_FORMATS).map(([format, name]) => (
          <MenuItem key={format} onSelect={() => copyCitation(client, paper, format as Format)}>
            Copy {name}
          </MenuItem>
        ))}
      </Menu>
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

type Format = keyof typeof CITATION_FORMATS;

export async function copyCitation(client: Client, paper: Paper, format: Format): Promise<void> {
  try {
    const path = `/papers/${encodeURIComponent(paper.id)}/citation?format=${format}`;
    await copyText((await client.request<{ text: string }>("GET", path)).text);
    const missing = paper.csl && describeMissing(paper.csl);
    toast(`Copied ${CITATION_FORMATS[format]}${missing ? `. It lacks its ${missing}.` : ""}`);
  } catch (error) {
    const unknown = error instanceof ApiError && error.status === 404;
    toastError(unknown ? "Your server does not have this paper yet. Save it first." : error);
  }
}
