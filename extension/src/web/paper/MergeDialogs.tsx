/** A member merges and parts their own papers. Both need the server. */

import { useState } from "preact/hooks";
import type { Client } from "../../shared/model/client";
import type { Appearance, Paper } from "../../shared/model/rows";
import {
  Button,
  Dialog,
  Loading,
  Notice,
  toast,
  useClient,
  useQuery,
  useRequest,
} from "../../shared/ui/base";
import { PaperByline } from "../../shared/ui/paper/PaperByline";
import { PaperHit } from "../../shared/ui/paper/PaperHit";
import { type Action, useAction } from "../forms/useAction";
import { navigate } from "../router";
import { PaperFinder } from "../search/PaperFinder";

interface Props {
  paper: Paper;
  onClose(): void;
}

/** The server must have this device's changes first, and the device its answer afterwards. */
export async function postSynced(client: Client, path: string, body: unknown): Promise<Paper> {
  await client.sync();
  const paper = await client.request<Paper>("POST", path, body);
  await client.sync();
  return paper;
}

type OwnVersion = Appearance & Pick<Paper, "authors" | "identifiers">;

async function ownVersions(client: Client, paperId: string): Promise<OwnVersion[]> {
  await client.sync();
  const path = `/papers/${paperId}/own-versions`;
  return (await client.request<{ versions: OwnVersion[] }>("GET", path)).versions;
}

/** Parting any version that came with a merge undoes all of it. */
async function undoMerge(client: Client, paperId: string, before: OwnVersion[]): Promise<void> {
  const versions = await ownVersions(client, paperId);
  const merged = versions.find(({ id }) => !before.some((one) => one.id === id));
  if (!merged) throw new Error("Nothing of that merge is left to part from this paper.");
  await postSynced(client, `/papers/${paperId}/part`, { version_id: merged.id });
  toast("They are two papers again");
}

function useOnlyMine(paper: Paper): boolean {
  const me = useQuery("account")?.id;
  const rows = useQuery("paperInSpaces", paper.id) ?? [];
  return !paper.catalogue && rows.length === 1 && rows[0]?.spaceId === me;
}

export function MergeDialog({ paper, onClose }: Props) {
  const action = useAction();
  const [typed, setTyped] = useState(paper.title ?? "");
  return (
    <Dialog title="Merge with a duplicate" wide onClose={onClose}>
      <p class="muted">
        Your notes, tags and list entries move to the paper that is kept. You can part them again.
      </p>
      {action.error && <Notice tone="error">{action.error}</Notice>}
      <PaperFinder
        label="Find the duplicate"
        typed={typed}
        onType={setTyped}
        accepts={({ id }) => id !== paper.id}
      >
        {(others) =>
          others.map((other) => <Duplicate key={other.id} {...{ paper, other, action, onClose }} />)
        }
      </PaperFinder>
    </Dialog>
  );
}

function Duplicate({ paper, other, action, onClose }: Props & { other: Paper; action: Action }) {
  const client = useClient();
  const [thisCanGo, otherCanGo] = [useOnlyMine(paper), useOnlyMine(other)];
  const merge = (kept: Paper, merged: Paper) =>
    action.run(async () => {
      const before = await ownVersions(client, kept.id);
      const { id } = await postSynced(client, `/papers/${kept.id}/merge`, { merge_id: merged.id });
      toast("Merged", { undo: () => undoMerge(client, id, before) });
      onClose();
      navigate(`/papers/${id}`);
    });
  return (
    <div>
      <PaperHit hit={other} />
      <div class="row">
        {otherCanGo && (
          <Button compact onClick={() => merge(paper, other)}>
            Merge it into the open paper
          </Button>
        )}
        {thisCanGo && (
          <Button compact onClick={() => merge(other, paper)}>
            Merge the open paper into it
          </Button>
        )}
        {!thisCanGo && !otherCanGo && (
          <span class="muted small">Neither of the two is held by you alone.</span>
        )}
      </div>
    </div>
  );
}

export function PartDialog({ paper, onClose }: Props) {
  const client = useClient();
  const action = useAction();
  const found = useRequest(() => ownVersions(client, paper.id), [paper.id]);
  const part = (version_id: string) =>
    action.run(async () => {
      const { id } = await postSynced(client, `/papers/${paper.id}/part`, { version_id });
      toast("It is now a paper of its own");
      onClose();
      navigate(`/papers/${id}`);
    });
  const error = action.error ?? found.error?.message;
  return (
    <Dialog title="Part a version from this paper" wide onClose={onClose}>
      {error && <Notice tone="error">{error}</Notice>}
      {found.loading && <Loading />}
      {found.data && (
        <p class="muted">
          {found.data.length > 0
            ? "These came from your files, pages and merges. Part one that is another paper."
            : "No other record of yours was joined to this paper."}
        </p>
      )}
      {found.data?.map((version) => (
        <div key={version.id} class="record-version">
          <div>
            <strong>{version.title ?? version.url ?? version.identifiers[0]}</strong>
            <PaperByline paper={version} />
          </div>
          <Button compact onClick={() => part(version.id)}>
            Part
          </Button>
        </div>
      ))}
    </Dialog>
  );
}
