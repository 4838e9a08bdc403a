import { useMemo } from "preact/hooks";
import type { EntryView, ListView } from "../../shared/model/client";
import type { Member, Space } from "../../shared/model/rows";
import { useQuery } from "../../shared/ui/base";

export interface OpenList {
  list: ListView;
  space: Space;
  entries: EntryView[];
  /** Departed ones too. A personal list has none. */
  members: Member[];
  me: string;
  team: boolean;
  editable: boolean;
}

/** A list with all that its views need: undefined while loading, and null if there is none. */
export function useList(id: string): OpenList | null | undefined {
  const list = useQuery("list", id);
  const entries = useQuery("entries", id);
  const spaces = useQuery("spaces");
  const members = useQuery("members", list?.space_id ?? "");
  const me = useQuery("account")?.id;
  return useMemo(() => {
    if (list === undefined || !entries || !spaces || !members || !me) return undefined;
    const space = spaces.find((one) => one.id === list?.space_id);
    if (!list || !space) return null;
    const team = space.kind === "team";
    return { list, space, entries, members, me, team, editable: space.role !== "viewer" };
  }, [list, entries, spaces, members, me]);
}

/** The lists that the account may add to, each with its team's name or "Private". */
export function useEditableLists(): (ListView & { owner: string })[] {
  const spaces = useQuery("spaces")?.filter(({ role }) => role !== "viewer") ?? [];
  const lists = useQuery("lists") ?? [];
  return spaces.flatMap((space) =>
    lists
      .filter((list) => list.space_id === space.id)
      .map((list) => ({ ...list, owner: space.kind === "team" ? space.name : "Private" })),
  );
}
