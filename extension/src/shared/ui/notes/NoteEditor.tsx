import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Draft, hasWriting } from "../../model/drafts";
import { Button } from "../base/Button";
import { formatNumber } from "../base/format";
import { useQuery } from "../base/hooks";
import { Notice } from "../base/states";
import { Markdown } from "../text/Markdown";
import { Audience } from "./Audience";
import { BodyInput } from "./BodyInput";
import { TagInput, withTyped } from "./TagInput";
import { insertBeforeTyping, TypedAhead } from "./typed-ahead";
import { UntoldMentions } from "./UntoldMentions";
import type { DraftState } from "./useDraft";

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

export function NoteEditor({ state, reply = false, mayBeEmpty = false, onSave, children }: Props) {
  const { draft, openings, edit } = state;
  const typedAhead = useContext(TypedAhead);
  const field = useRef<HTMLTextAreaElement>(null);
  const [saving, setSaving] = useState(false);
  const [previewing, setPreviewing] = useState(false);
  const members = useQuery("members", draft.space_id) ?? [];
  const names = members.filter(({ active }) => active).map(({ name }) => name);
  const tags = withTyped(draft.tags, draft.typed_tag ?? "");
  const length = draft.body.length > LONGEST_NOTE ? [...draft.body].length : draft.body.length;
  const hasContent = Boolean(draft.body.trim() || tags.length || draft.quote);
  const savable = length <= LONGEST_NOTE && (mayBeEmpty || hasContent);

  useLayoutEffect(() => {
    const area = field.current;
    if (!openings || previewing || !area) return;
    area.focus();
    area.closest("form")?.scrollIntoView({ block: "nearest" });
    if (typedAhead)
      void insertBeforeTyping(area, typedAhead()).then((body) => body && edit({ body }));
  }, [openings, previewing]);

  async function save(event: Event) {
    event.preventDefault();
    if (!savable || saving) return;
    setSaving(true);
    if (await onSave({ ...draft, tags, typed_tag: "" })) state.close();
    setSaving(false);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || event.defaultPrevented) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void save(event);
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (hasWriting(draft)) (event.target as HTMLElement).blur();
    else state.close();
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
          onInput={(body) => edit({ body })}
        />
        {previewing && (
          <div class="note-preview">
            <Markdown text={draft.body} mentions={names} />
          </div>
        )}
        {!reply && (
          <TagInput
            tags={draft.tags}
            typed={draft.typed_tag ?? ""}
            onChange={(tags, typed_tag) => edit({ tags, typed_tag })}
          />
        )}
      </div>
      {draft.body.includes("@") && <UntoldMentions text={draft.body} spaceId={draft.space_id} />}
      {length > LONGEST_NOTE && (
        <Notice tone="error">
          A note holds up to {formatNumber(LONGEST_NOTE)} characters, and this one has{" "}
          {formatNumber(length)}. Shorten or split it. The draft is kept.
        </Notice>
      )}
      <div class="note-editor-bar">
        <Audience
          spaceId={draft.space_id}
          onChange={reply ? undefined : (space_id) => edit({ space_id, base: draft.base })}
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
          <Button variant="quiet" compact onClick={state.discard}>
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
