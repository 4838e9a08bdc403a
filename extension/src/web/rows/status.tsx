import { setStatus } from "../../shared/model/changes";
import type { Paper, ReadingStatus } from "../../shared/model/rows";
import {
  Button,
  count,
  Menu,
  MenuItem,
  useClient,
  useMutate,
  useQuery,
  useUndoable,
} from "../../shared/ui/base";
import { STATUS_NAMES } from "../../shared/ui/paper/label";
import { useShortcuts } from "../shortcuts";

type Status = ReadingStatus | null;

/** Changes to reading status. One that is hard to see or to reverse gets a toast with undo. */
export function useStatusCommands() {
  const client = useClient();
  const mutate = useMutate();
  const undoable = useUndoable();

  async function change(papers: Paper[], choose: (was: Status, all: Status[]) => Status) {
    const ids = papers.map(({ id }) => id);
    const readings = (await client.query("holdings", ids)).map((held) => held?.reading);
    const all = readings.map((reading) => reading?.status ?? null);
    const changed = papers
      .map((paper, at) => ({ paper, was: all[at] ?? null }))
      .map((one) => ({ ...one, now: choose(one.was, all) }))
      .filter(({ was, now }) => was !== now);
    const held = changed.map(({ paper }) => paper);
    const changes = changed.map(({ paper, now }) => setStatus(paper.id, now));
    const now = changed[0]?.now;
    if (now === undefined || (now && held.length === 1)) return mutate(changes, held);
    const outcome = now ? `marked “${STATUS_NAMES[now]}”` : "no longer saved";
    return undoable(`${count(held.length, "paper")} ${outcome}`, changes, held);
  }

  return {
    set: (papers: Paper[], status: Status) => change(papers, () => status),
    save: (papers: Paper[]) => change(papers, (was) => was ?? "to_read"),
    toggleRead: (papers: Paper[]) =>
      change(papers, (_, all) => (all.every((one) => one === "read") ? "to_read" : "read")),
  };
}

export function useStatusShortcuts(targets: { paper: Paper }[]): void {
  const { save, toggleRead } = useStatusCommands();
  const papers = () => targets.map(({ paper }) => paper);
  useShortcuts({ s: () => save(papers()), r: () => toggleRead(papers()) });
}

export function StatusItems({ papers, status }: { papers: Paper[]; status?: Status }) {
  const { set } = useStatusCommands();
  return (
    <>
      {(Object.keys(STATUS_NAMES) as ReadingStatus[]).map((choice) => (
        <MenuItem
          key={choice}
          icon={choice}
          checked={status === undefined ? undefined : choice === status}
          onSelect={() => set(papers, choice)}
        >
          {STATUS_NAMES[choice]}
        </MenuItem>
      ))}
      {status !== null && (
        <MenuItem icon="close" onSelect={() => set(papers, null)}>
          Remove from saved
        </MenuItem>
      )}
    </>
  );
}

export function StatusMenu({ paper, status }: { paper: Paper; status: Status }) {
  return (
    <Menu
      variant="quiet"
      compact
      class={status ? `status-${status}` : undefined}
      icon={status ?? "bookmark"}
      label={`My status: ${status ? STATUS_NAMES[status] : "not saved"}`}
    >
      <StatusItems papers={[paper]} status={status} />
    </Menu>
  );
}

/** One click saves. After that it is the status menu. */
export function SaveButton({ paper }: { paper: Paper }) {
  const { save } = useStatusCommands();
  const status = useQuery("holding", paper.id)?.reading?.status;
  if (status) return <StatusMenu paper={paper} status={status} />;
  return (
    <Button variant="quiet" compact icon="bookmark" label="Save" onClick={() => save([paper])} />
  );
}
