import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { describeMissing } from "../../shared/model/record-needs";
import type { Paper } from "../../shared/model/rows";
import {
  Button,
  Menu,
  MenuHeading,
  MenuItem,
  Notice,
  toast,
  toastError,
  useClient,
  useQuery,
  useRequest,
  useUndoable,
} from "../../shared/ui/base";
import { MergeDialog, PartDialog, postSynced } from "./MergeDialogs";
import { type Audience, audiencesOf, RecordDialog } from "./RecordDialog";

interface Props {
  paper: Paper;
  /** The space of the list that led here. */
  spaceId?: string;
  /** The paper's other actions, which these stand beside. */
  children: ComponentChildren;
}

/** The ways to change a paper's record, and a warning if it cannot be cited as it is. */
export function PaperRecord({ paper: given, spaceId, children }: Props) {
  const client = useClient();
  const [dialog, setDialog] = useState<"edit" | "merge" | "part" | null>(null);
  // A row that was pulled before servers sent the whole record.
  const load = () => client.request<Paper>("GET", `/papers/${given.id}`);
  const paper = useRequest(given.csl ? null : load, [given.id]).data ?? given;
  const accountId = useQuery("account")?.id ?? "";
  const teams = (useQuery("spaces") ?? []).filter(({ role }) => role !== "viewer");
  const rows = useQuery("paperInSpaces", paper.id) ?? [];
  const audiences = audiencesOf(paper, rows, accountId, teams);
  const missing = paper.csl && describeMissing(paper.csl);
  const refresh = useRefresh();
  const usual = audiences.find((one) => one.spaceId === spaceId) ?? (audiences[0] as Audience);
  const close = () => setDialog(null);
  return (
    <>
      <div class="paper-actions">
        {children}
        <Button icon="edit" onClick={() => setDialog("edit")}>
          Edit
        </Button>
        <Menu icon="more" label="More about the record">
          {audiences.map((audience, at) => (
            <>
              {audiences.length > 1 && <MenuHeading>For {at ? audience.name : "me"}</MenuHeading>}
              <AudienceItems audience={audience} />
            </>
          ))}
          <hr />
          <MenuItem onSelect={() => setDialog("merge")}>Merge with a duplicate…</MenuItem>
          <MenuItem onSelect={() => setDialog("part")}>Part a version…</MenuItem>
        </Menu>
        {paper.original && <span class="chip">Edited</span>}
      </div>
      {missing && (
        <Notice tone="warning">
          A citation of this would lack its {missing}.{" "}
          <button type="button" class="link-button" onClick={() => setDialog("edit")}>
            Complete the record
          </button>
          {canRefresh(paper) && !usual.own?.refreshed && (
            <>
              {" or "}
              <button type="button" class="link-button" onClick={() => refresh(usual)}>
                fetch its details
              </button>
            </>
          )}
        </Notice>
      )}
      {dialog === "edit" && (
        <RecordDialog audiences={audiences} defaultSpaceId={spaceId} onClose={close} />
      )}
      {dialog === "merge" && <MergeDialog paper={paper} onClose={close} />}
      {dialog === "part" && <PartDialog paper={paper} onClose={close} />}
    </>
  );
}

const canRefresh = (paper: Paper) => paper.identifiers.some((one) => /^(?:doi|arxiv):/.test(one));

function useRefresh() {
  const client = useClient();
  const accountId = useQuery("account")?.id;
  return ({ paper, spaceId, own }: Audience) => {
    if (!canRefresh(paper)) {
      return toastError("This record has no DOI or arXiv id. Edit it to add one.");
    }
    toast("Refreshing…");
    const team_id = spaceId === accountId ? null : spaceId;
    postSynced(client, `/papers/${paper.id}/refresh`, { team_id }).then(
      () => toast(own?.original ? "Refreshed. The edits were kept." : "Refreshed"),
      toastError,
    );
  };
}

function AudienceItems({ audience }: { audience: Audience }) {
  const undoable = useUndoable();
  const refresh = useRefresh();
  const { paper, spaceId, own } = audience;

  function restore() {
    const restore = Object.keys(own?.edit ?? {});
    const args = { paper_id: paper.id, space_id: spaceId, restore, undo_refresh: true };
    // The server keeps no refresh that was dropped, so Undo fetches it again.
    const undone = () => own?.refreshed && refresh(audience);
    undoable("The original is back", [{ name: "paper.edit", args }], [paper], undone);
  }

  return (
    <>
      <MenuItem icon="sync" onSelect={() => refresh(audience)}>
        Refresh from DOI or arXiv
      </MenuItem>
      {(own?.original || own?.refreshed) && (
        <MenuItem icon="undo" onSelect={restore}>
          Restore the original
        </MenuItem>
      )}
    </>
  );
}
