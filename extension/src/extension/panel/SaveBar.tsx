import { useState } from "preact/hooks";
import { createList } from "../../shared/model/changes";
import type { Change } from "../../shared/model/mutations";
import { Button } from "../../shared/ui/base/Button";
import { useQuery } from "../../shared/ui/base/hooks";

export interface ChosenList {
  id: string;
  name: string;
  /** For a list that is yet to be made. */
  creation?: Change;
}

interface Props {
  label: string;
  disabled: boolean;
  onSave(list: ChosenList | null): void;
}

/** Saves the ticked papers, into a list if one is chosen. */
export function SaveBar({ label, disabled, onSave }: Props) {
  const spaces = useQuery("spaces")?.filter(({ role }) => role !== "viewer") ?? [];
  const lists = useQuery("lists") ?? [];
  // A list's id, or a space's for a new list there.
  const [chosen, setChosen] = useState("");
  const isNew = spaces.some(({ id }) => id === chosen);

  function save(event: SubmitEvent) {
    event.preventDefault();
    if (!isNew) return onSave(lists.find(({ id }) => id === chosen) ?? null);
    const name = String(new FormData(event.target as HTMLFormElement).get("name")).trim();
    const { id, change } = createList(chosen, name);
    onSave({ id, name, creation: change });
  }

  return (
    <form class="mentioned-save" onSubmit={save}>
      <select
        aria-label="List"
        value={chosen}
        onChange={(event) => setChosen(event.currentTarget.value)}
      >
        <option value="">No list</option>
        {spaces.map((space) => (
          <optgroup key={space.id} label={space.kind === "personal" ? "Private" : space.name}>
            {lists
              .filter(({ space_id }) => space_id === space.id)
              .map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            <option value={space.id}>
              {space.kind === "personal" ? "New private list…" : `New list in ${space.name}…`}
            </option>
          </optgroup>
        ))}
      </select>
      {isNew && (
        <input
          name="name"
          aria-label="Name of the list"
          placeholder="Name"
          required
          pattern=".*\S.*"
          maxLength={200}
          autocomplete="off"
        />
      )}
      <Button type="submit" variant="primary" icon="bookmark" disabled={disabled}>
        {label}
      </Button>
    </form>
  );
}
