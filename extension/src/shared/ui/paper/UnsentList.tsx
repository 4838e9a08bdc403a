import { useState } from "preact/hooks";
import type { Client, Unsent } from "../../model/client";
import { Button } from "../base/Button";
import { copyText, saveFile } from "../base/copy-and-download";
import { dayOf, Time } from "../base/dates";
import { useClient, useQuery } from "../base/hooks";
import { Empty } from "../base/states";
import { toast, toastError } from "../base/toast";
import { PaperTitle } from "./PaperTitle";

const SUBJECTS: Record<string, string> = {
  file: "a PDF",
  note: "a note",
  list: "a list",
  entry: "a list’s papers",
  paper: "a paper",
  reading: "a saved paper",
  team: "a team",
  member: "a team’s members",
};

export function downloadUnsent(client: Client): void {
  const name = `postil-unsent-${dayOf(new Date())}.md`;
  client.exportUnsent().then((text) => saveFile(name, text), toastError);
}

/** The changes that the server refused, each with its reason and its text. */
export function UnsentList() {
  const client = useClient();
  const unsent = useQuery("unsent");
  if (!unsent) return null;
  if (unsent.length === 0) {
    return (
      <Empty icon="check" title="Nothing was refused">
        If the server turns a change down, its text waits here.
      </Empty>
    );
  }
  return (
    <div class="stack">
      <p class="muted">The server refused these changes. They stay here until you discard them.</p>
      {unsent.map((item) => (
        <UnsentItem key={item.id} item={item} />
      ))}
      <div class="row">
        <Button icon="download" onClick={() => downloadUnsent(client)}>
          Export all
        </Button>
      </div>
    </div>
  );
}

function UnsentItem({ item: { id, subject, paper, at, reason, text } }: { item: Unsent }) {
  const client = useClient();
  const [sure, setSure] = useState(!text);
  const settle = (choice: "retry" | "discard") => client.settleUnsent(id, choice).catch(toastError);
  return (
    <div class="card stack">
      <p>
        <strong>A change to {SUBJECTS[subject] ?? "a setting"}.</strong> {reason}
      </p>
      <p class="muted small">
        {paper && (
          <>
            <PaperTitle paper={paper} /> ·{" "}
          </>
        )}
        <Time value={at} />
      </p>
      {text && <textarea readOnly rows={4} aria-label="Its text" value={text} />}
      <div class="row">
        <Button compact onClick={() => settle("retry")}>
          Try again
        </Button>
        {text && (
          <Button compact onClick={() => copyText(text).then(() => toast("Copied"), toastError)}>
            Copy text
          </Button>
        )}
        <Button compact variant="danger" onClick={() => (sure ? settle("discard") : setSure(true))}>
          {sure && text ? "Discard for good?" : "Discard"}
        </Button>
      </div>
    </div>
  );
}
