import { send } from "../../shared/store/http";
import { Menu, MenuItem, saveFile, toastError, useClient } from "../../shared/ui/base";
import { THIS_SERVER } from "../session";

const FORMATS = {
  bibtex: "BibTeX",
  ris: "RIS",
  "csl-json": "CSL-JSON",
  csv: "CSV",
  markdown: "Markdown, with notes",
  annotations: "Notes as Web Annotations",
};

type Source = { list_id: string } | { q: string } | { paper_ids: string[] };

function fileNameOf(response: Response): string {
  const header = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(header)?.[1];
  return encoded
    ? decodeURIComponent(encoded)
    : (/filename="?([^";]+)/.exec(header)?.[1] ?? "papers");
}

export function ExportMenu({ source, quiet }: { source(): Source; quiet?: boolean }) {
  const client = useClient();

  async function download(format: string) {
    // The server writes the file, so it must have this device's latest changes.
    await client.sync();
    const response = await send(THIS_SERVER, "POST", "/exports", { format, ...source() });
    saveFile(fileNameOf(response), await response.blob());
  }

  return (
    <Menu icon="download" text="Export" variant={quiet ? "quiet" : undefined} compact={quiet}>
      {Object.entries(FORMATS).map(([format, name]) => (
        <MenuItem key={format} onSelect={() => download(format).catch(toastError)}>
          {name}
        </MenuItem>
      ))}
    </Menu>
  );
}
