import { useState } from "preact/hooks";
import { addToList, createList, removeFromList } from "../../model/changes";
import type { Paper, Space } from "../../model/rows";
import { Button } from "../base/Button";
import { Dialog } from "../base/Dialog";
import { Field } from "../base/Field";
import { useMutate, useQuery, useUndoable } from "../base/hooks";
import { Menu, MenuHeading, MenuItem } from "../base/Menu";
import { toast } from "../base/toast";

interface Props {
  papers: Paper[];
  compact?: boolean;
}

const idsOf = (papers: Paper[]) => papers.map(({ id }) => id);

const spaceName = (space: Space) => (space.kind === "personal" ? "Private" : space.name);

function useEditableSpaces(): Space[] {
  return useQuery("spaces")?.filter(({ role }) => role !== "viewer") ?? [];
}

export function ListMenu({ papers, compact }: Props) {
  const [creating, setCreating] = useState(false);
  return (
    <>
      <Menu
        icon="list-add"
        text={compact ? "List" : "Add to list"}
        label="Add to list"
        compact={compact}
        variant={compact ? "quiet" : undefined}
      >
        <ListChoices papers={papers} />
        <MenuItem icon="plus" onSelect={() => setCreating(true)}>
          New list…
        </MenuItem>
      </Menu>
      {creating && <NewListDialog papers={papers} onClose={() => setCreating(false)} />}
    </>
  );
}

function ListChoices({ papers }: Props) {
  const undoable = useUndoable();
  const mutate = useMutate();
  const spaces = useEditableSpaces();
  const lists = useQuery("lists") ?? [];
  const ids = idsOf(papers);
  const holdings = useQuery("holdings", ids) ?? [null];
  const holdsAll = (listId: string) =>
    holdings.every((holding) => holding?.lists.some(({ id }) => id === listId));

  async function toggle(listId: string, name: string) {
    if (!holdsAll(listId)) {
      if (await mutate([addToList(listId, ids)], papers)) toast(`Added to ${name}`);
      return;
    }
    await undoable(`Removed from ${name}`, [removeFromList(listId, ids)], papers);
  }

  return (
    <>
      {spaces.map((space) => {
        const own = lists.filter((list) => list.space_id === space.id);
        if (own.length === 0) return null;
        return (
          <>
            <MenuHeading>{spaceName(space)}</MenuHeading>
            {own.map(({ id, name }) => (
              <MenuItem key={id} checked={holdsAll(id)} onSelect={() => toggle(id, name)}>
                {name}
              </MenuItem>
            ))}
          </>
        );
      })}
      {lists.length > 0 && <hr />}
    </>
  );
}

interface NewListProps {
  papers: Paper[];
  onCreated?(listId: string): void;
  onClose(): void;
}

/** Makes a list that starts with these papers. */
export function NewListDialog({ papers, onCreated, onClose }: NewListProps) {
  const mutate = useMutate();
  const spaces = useEditableSpaces();

  async function create(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const name = String(form.get("name")).trim();
    const { id, change } = createList(String(form.get("space")), name);
    if (await mutate([change, addToList(id, idsOf(papers))], papers)) {
      toast(`Added to ${name}`);
      onCreated?.(id);
      onClose();
    }
  }

  return (
    <Dialog title="New list" onClose={onClose}>
      <form class="stack" onSubmit={create}>
        <Field label="Name">
          <input name="name" required pattern=".*\S.*" maxLength={200} autocomplete="off" />
        </Field>
        <Field label="Who sees it">
          <select name="space">
            {spaces.map((space) => (
              <option key={space.id} value={space.id}>
                {spaceName(space)}
              </option>
            ))}
          </select>
        </Field>
        <div class="dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Create and add
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
