import { ApiError } from "../../model/api-error";
import { describeMissing } from "../../model/record-needs";
import type { Paper } from "../../model/rows";
import { copyText } from "../base/copy-and-download";
import { useClient, useRequest } from "../base/hooks";
import { Menu, MenuHeading, MenuItem } from "../base/Menu";
import { toast, toastError } from "../base/toast";

const FORMATS = { bibtex: "BibTeX", text: "plain citation", ris: "RIS" };
const STYLES = { apa: "APA", ieee: "IEEE", acm: "ACM", chicago: "Chicago", nature: "Nature" };

interface OwnedKey {
  key: string;
  /** Null for the person's own. */
  team: string | null;
}

export function CiteMenu({ paper, compact }: { paper: Paper; compact: boolean }) {
  return (
    <Menu
      icon="copy"
      text="Cite"
      label="Cite: copy a citation"
      compact={compact}
      variant={compact ? "quiet" : undefined}
    >
      <Citations paper={paper} />
    </Menu>
  );
}

function Citations({ paper }: { paper: Paper }) {
  const client = useClient();
  const path = `/papers/${encodeURIComponent(paper.id)}/citation`;
  const loadKeys = async () => {
    // The paper, or an edit of its key, may not have left this device yet.
    await client.sync();
    return (await client.request<{ keys: OwnedKey[] }>("GET", `${path}-keys`)).keys;
  };
  const keys = useRequest(loadKeys, [path]).data;

  function copied(name: string) {
    const missing = paper.csl && describeMissing(paper.csl);
    toast(`Copied ${name}${missing ? `. It lacks its ${missing}.` : ""}`);
  }

  async function copyKey({ key }: OwnedKey) {
    await copyText(`\\cite{${key}}`);
    copied(`\\cite{${key}}`);
  }

  async function copyOnlyKey() {
    const [first, ...others] = distinct(await loadKeys());
    if (others.length) toast("You and a team have different keys for this. Choose one under Cite.");
    else if (first) await copyKey(first);
  }

  async function copy(format: string, name: string) {
    type Citation = { text: string; html?: string };
    if ((await client.query("status")).pending) await client.sync();
    const { text, html } = await client.request<Citation>("GET", `${path}?format=${format}`);
    await copyText(text, html);
    copied(name);
  }

  const choices = distinct(keys ?? []);
  const items = (names: Record<string, string>, prefix: string) =>
    Object.entries(names).map(([format, name]) => (
      <MenuItem key={format} onSelect={() => copy(format, name).catch(explain)}>
        {prefix + name}
      </MenuItem>
    ));
  return (
    <>
      {!keys && (
        <MenuItem onSelect={() => copyOnlyKey().catch(explain)}>{"Copy \\cite{…}"}</MenuItem>
      )}
      {choices.map((one) => (
        <MenuItem
          key={one.key}
          hint={choices.length > 1 && one.team}
          onSelect={() => copyKey(one).catch(explain)}
        >
          {`Copy \\cite{${one.key}}`}
        </MenuItem>
      ))}
      {items(FORMATS, "Copy ")}
      <MenuHeading>Copy a reference</MenuHeading>
      {items(STYLES, "")}
    </>
  );
}

/** Each key once, with all whose it is. */
function distinct(keys: OwnedKey[]): OwnedKey[] {
  return [...new Set(keys.map(({ key }) => key))].map((key) => {
    const owners = keys.filter((one) => one.key === key).map(({ team }) => team ?? "Mine");
    return { key, team: owners.join(", ") };
  });
}

function explain(error: unknown): void {
  const unknown = error instanceof ApiError && error.status === 404;
  toastError(unknown ? "Your server does not have this paper yet. Save it first." : error);
}
