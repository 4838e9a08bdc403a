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
  useMutate,
  useQuery,
  useRequest,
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
              <AudienceItems audience={audience} isTeam={at > 0} />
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

function AudienceItems({ audience, isTeam }: { audience: Audience; isTeam: boolean }) {
  const client = useClient();
  const mutate = useMutate();
  const { paper, spaceId, own } = audience;
  const place = { paper_id: paper.id, space_id: spaceId };
  const changes = own?.edit ?? {};
  const hasIdentifier = paper.identifiers.some((one) => /^(?:doi|arxiv):/.test(one));

  function refresh() {
    if (!hasIdentifier)
      return toastError("This record has no DOI or arXiv id. Edit it to add one.");
    toast("Refreshing…");
    postSynced(client, `/papers/${paper.id}/refresh`, { team_id: isTeam ? spaceId : null }).then(
      () => toast(Object.keys(changes).length ? "Refreshed. Your edits were kept." : "Refreshed"),
      toastError,
    );
  }

  async function restore() {
    const args = { ...place, restore: Object.keys(changes), undo_refresh: true };
    const undo = () => mutate([{ name: "paper.edit", args: { ...place, changes } }], [paper]);
    if (await mutate([{ name: "paper.edit", args }], [paper])) {
      toast("The original is back", own?.original && { undo });
    }
  }

  return (
    <>
      <MenuItem icon="sync" onSelect={refresh}>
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
