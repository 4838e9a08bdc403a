import type { Note, Paper, Space } from "../../shared/model/rows";
import { send } from "../../shared/store/http";
import { Menu, MenuHeading, MenuItem, saveFile, toastError, useClient } from "../../shared/ui/base";
import { THIS_SERVER } from "../session";

const CITATION_FORMATS = { bibtex: "BibTeX", ris: "RIS", "csl-json": "CSL-JSON", csv: "CSV" };
const NOTE_FORMATS = { markdown: "Markdown", annotations: "Web Annotations" };

export const idsOf = (rows: { paper: Paper }[]) => rows.map(({ paper }) => paper.id);

interface ExportMenuProps {
  /** The papers on the screen. With `list_id`, they get that list's name and remarks. */
  source(): { q: string } | { paper_ids: string[]; list_id?: string };
  /** The notes on the screen, in a view of notes. No other is exported. */
  notes?: Note[];
  /** The space whose view this is. From a team's, nothing private leaves unless it is asked for. */
  space?: Space;
  quiet?: boolean;
}

function fileNameOf(response: Response): string {
  const header = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(header)?.[1];
  return encoded
    ? decodeURIComponent(encoded)
    : (/filename="?([^";]+)/.exec(header)?.[1] ?? "papers");
}

export function ExportMenu({ source, notes, space, quiet }: ExportMenuProps) {
  const client = useClient();
  const team = space?.kind === "team" ? space : undefined;

  async function download(format: string, everything: boolean) {
    const body = { format, ...source(), tags_and_status: everything };
    // The server writes the file, so it must have this device's latest changes.
    await client.sync();
    const chosen = everything
      ? undefined
      : (notes ?? (await client.query("notes", { spaceId: team?.id })));
    const note_ids = chosen?.map(({ id }) => id);
    const response = await send(THIS_SERVER, "POST", "/exports", { ...body, note_ids });
    saveFile(fileNameOf(response), await response.blob());
  }

  const group = (heading: string, formats: Record<string, string>, everything: boolean) => (
    <>
      <MenuHeading>{heading}</MenuHeading>
      {Object.entries(formats).map(([format, name]) => (
        <MenuItem
          key={format}
          hint={team && everything ? "Private" : undefined}
          onSelect={() => download(format, everything).catch(toastError)}
        >
          {name}
        </MenuItem>
      ))}
    </>
  );
  return (
    <Menu icon="download" text="Export" variant={quiet ? "quiet" : undefined} compact={quiet}>
      {group("Without notes", CITATION_FORMATS, !notes && !team)}
      {notes && group("With the notes shown", NOTE_FORMATS, false)}
      {team && group("With this team’s notes", NOTE_FORMATS, false)}
      {!notes && group("With all notes, also private", NOTE_FORMATS, true)}
    </Menu>
  );
}
