import { distinctTags, hasTag } from "../../model/filters";
import { useQuery } from "../base/hooks";
import { Icon } from "../base/Icon";
import { suggest, useCompletion } from "./completion";

export const LONGEST_TAG = 100;

/** The tags with those in `typed`, which may be a pasted, comma-separated run. */
export function withTyped(tags: string[], typed: string): string[] {
  const added = typed.split(/[,，]/).map((tag) => tag.trim().replace(/^#/, ""));
  return [...tags, ...distinctTags(added).filter((tag) => tag && !hasTag(tags, tag))];
}

/** False when it is the window that lost the focus, which may happen in the middle of a word. */
export const leftForGood = ({ currentTarget }: FocusEvent) =>
  document.activeElement !== currentTarget;

interface Props {
  tags: string[];
  /** What stands in the field and is not yet a tag. */
  typed: string;
  onChange(tags: string[], typed: string): void;
}

export function TagInput({ tags, typed, onChange }: Props) {
  const known = (useQuery("tags") ?? []).map(({ tag }) => tag).filter((tag) => !hasTag(tags, tag));
  const add = (text: string) => onChange(withTyped(tags, text), "");
  const wanted = typed.trim().replace(/^#/, "");
  const completion = useCompletion(typed ? suggest(known, wanted) : [], add, -1);

  function onKeyDown(event: KeyboardEvent) {
    if (completion.onKeyDown(event) || event.isComposing || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter") {
      event.preventDefault();
      add(typed);
    } else if (event.key === "Backspace" && !typed) {
      onChange(tags.slice(0, -1), "");
    }
  }

  return (
    <div class="tag-input">
      <Icon name="tag" size={14} />
      {tags.map((tag) => (
        <button
          key={tag}
          type="button"
          class="chip"
          aria-label={`Remove the tag ${tag}`}
          onClick={() => onChange(tags.toSpliced(tags.indexOf(tag), 1), typed)}
        >
          <span class="truncate">{tag}</span>
          <Icon name="close" size={10} />
        </button>
      ))}
      <input
        aria-label="Tags"
        placeholder={tags.length ? "" : "Tags"}
        maxLength={LONGEST_TAG}
        autocomplete="off"
        value={typed}
        onInput={({ currentTarget: { value } }) =>
          /[,，]/.test(value) ? add(value) : onChange(tags, value)
        }
        onKeyDown={onKeyDown}
        onBlur={(event) => typed && leftForGood(event) && add(typed)}
        {...completion.fieldProps}
      />
      {completion.list}
    </div>
  );
}
