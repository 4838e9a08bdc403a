import "./conflict.css";
import { useMemo } from "preact/hooks";
import type { Conflict, Note } from "../../model/rows";
import { Button } from "../base/Button";
import { useMutate } from "../base/hooks";
import { Marked } from "../text/Marked";
import { difference, keepBoth } from "./diff";

/** Two devices rewrote the same words. Both texts stand side by side until the author chooses. */
export function ConflictChoice({ note, conflict }: { note: Note; conflict: Conflict }) {
  const mutate = useMutate();
  const keep = (body: string) =>
    mutate([
      {
        name: "note.resolve",
        args: { id: note.id, conflict_id: conflict.id, body, base_body: note.body },
      },
    ]);
  return (
    <div class="note-conflict">
      <p>
        <strong>Two devices changed the same words.</strong> Which version should stay?
      </p>
      <div class="note-conflict-sides">
        <Side name="Current" text={note.body} other={conflict.body} onKeep={keep} />
        <Side name="Other" text={conflict.body} other={note.body} onKeep={keep} />
      </div>
      <Button compact onClick={() => keep(keepBoth(note.body, conflict.body))}>
        Keep both
      </Button>
    </div>
  );
}

function Side(props: { name: string; text: string; other: string; onKeep(text: string): void }) {
  const { name, text, other } = props;
  const marks = useMemo(() => difference(text, other), [text, other]);
  return (
    <div class="note-conflict-side">
      <span class="eyebrow">{name}</span>
      <p class="note-conflict-text">
        <Marked text={text} marks={marks} />
      </p>
      <Button compact onClick={() => props.onKeep(text)}>
        Keep {name.toLowerCase()}
      </Button>
    </div>
  );
}
