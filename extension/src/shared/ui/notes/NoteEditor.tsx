import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../base/Button";
import { formatNumber } from "../base/format";
import { useQuery } from "../base/hooks";
import { Notice } from "../base/states";
import { toast } from "../base/toast";
import { Markdown } from "../text/Markdown";
import { Audience } from "./Audience";
import { BodyInput } from "./BodyInput";
import { type Draft, type DraftState, hasWriting } from "./draft";
import { TagInput, withTyped } from "./TagInput";

const LONGEST_NOTE = 100_000;

interface Props {
  state: DraftState & { draft: Draft };
  /** A reply has no tags, and its audience is its thread's. */
  reply?: boolean;
  /** Whether there is something to save even without text, as for a highlight. */
  mayBeEmpty?: boolean;
  /** Resolves to whether the note is stored. Until it is, the draft stays. */
  onSave(draft: Draft): Promise<boolean>;
  children?: ComponentChildren;
}

export function useMemberNames(spaceId: string): string[] {
  const members = useQuery("members", spaceId) ?? [];
  return members.filter(({ active }) => active).map(({ name }) => name);
}

export function NoteEditor({ state, reply = false, mayBeEmpty = false, onSave, children }: Props) {
  const { draft, restored, set } = state;
  const field = useRef<HTMLTextAreaElement>(null);
  const [saving, setSaving] = useState(false);
  const [previewing, setPreviewing] = useState(false);
  const [typedTag, setTypedTag] = useState("");
  const names = useMemberNames(draft.space_id);
  const length = draft.body.length > LONGEST_NOTE ? [...draft.body].length : draft.body.length;
  const hasContent = Boolean(draft.body.trim() || draft.tags.length || typedTag.trim());
  const savable = length <= LONGEST_NOTE && (mayBeEmpty || hasContent);

  useLayoutEffect(() => {
    if (restored || previewing) return;
    field.current?.focus();
    field.current?.closest("form")?.scrollIntoView({ block: "nearest" });
  }, [restored, previewing]);

  async function save(event: Event) {
    event.preventDefault();
    if (!savable || saving) return;
    setSaving(true);
    if (await onSave({ ...draft, tags: withTyped(draft.tags, typedTag) })) set(null);
    setSaving(false);
  }

  function cancel() {
    if (hasWriting(draft)) toast("Draft discarded", { undo: () => set(draft) });
    set(null);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || event.defaultPrevented) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void save(event);
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (hasWriting(draft)) (event.target as HTMLElement).blur();
    else set(null);
  }

  return (
    <form class="note-editor" onSubmit={save} onKeyDown={onKeyDown}>
      {children}
      <div class="note-editor-box">
        <BodyInput
          field={field}
          label={reply ? "Reply" : "Note"}
          placeholder={names.length > 1 ? "Markdown, $maths$ and @names" : "Markdown and $maths$"}
          value={draft.body}
          names={names}
          hidden={previewing}
          readOnly={saving}
          onInput={(body) => set({ ...draft, body })}
        />
        {previewing && (
          <div class="note-preview">
            <Markdown text={draft.body} mentions={names} />
          </div>
        )}
        {!reply && (
          <TagInput
            tags={draft.tags}
            typed={typedTag}
            onChange={(tags, typed) => {
              setTypedTag(typed);
              set({ ...draft, tags });
            }}
          />
        )}
      </div>
      {length > LONGEST_NOTE && (
        <Notice tone="error">
          A note holds up to {formatNumber(LONGEST_NOTE)} characters, and this one has{" "}
          {formatNumber(length)}. Shorten or split it. The draft is kept.
        </Notice>
      )}
      <div class="note-editor-bar">
        <Audience
          spaceId={draft.space_id}
          onChange={reply ? undefined : (space_id) => set({ ...draft, space_id })}
        />
        <span class="note-editor-buttons">
          <Button
            variant="quiet"
            compact
            aria-pressed={previewing}
            onClick={() => setPreviewing(!previewing)}
          >
            Preview
          </Button>
          <Button variant="quiet" compact onClick={cancel}>
            Cancel
          </Button>
          <Button type="submit" variant="primary" compact disabled={!savable} title="Ctrl+Enter">
            {reply ? "Send" : "Save note"}
          </Button>
        </span>
      </div>
    </form>
  );
}
