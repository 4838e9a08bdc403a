import { distinctTags, hasTag } from "../../model/filters";
import { useQuery } from "../base/hooks";
import { Icon } from "../base/Icon";
import { suggest, useCompletion } from "./completion";

export const LONGEST_TAG = 100;

const SEPARATOR = /[,，;；\t\n]/;

/** The tags with those in `typed`, which may be a run: "a, b", "a; b", "#a #b" or one a line.
 * A `known` tag stays whole, since an import may have given it a comma. */
export function withTyped(tags: string[], typed: string, known: string[] = []): string[] {
  const added = (known.includes(typed) ? [typed] : typed.split(SEPARATOR))
    .flatMap((part) => (part.trim().startsWith("#") ? part.split(/(?:^|\s)#/) : part))
    .map((tag) => tag.trim());
  return [...tags, ...distinctTags(added).filter((tag) => tag && !hasTag(tags, tag))];
}

/** Hands a paste of several tags over whole. The field would cut it to the length of one. */
export function takePastedTags(event: ClipboardEvent, add: (text: string) => unknown): void {
  const { value, selectionStart, selectionEnd } = event.currentTarget as HTMLInputElement;
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  const text = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
  const tags = withTyped([], text);
  if (tags.length < 2 || tags.some((tag) => tag.length > LONGEST_TAG)) return;
  event.preventDefault();
  add(text);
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
  const add = (text: string) => onChange(withTyped(tags, text, known), "");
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
          SEPARATOR.test(value) ? add(value) : onChange(tags, value)
        }
        onKeyDown={onKeyDown}
        onPaste={(event) => takePastedTags(event, add)}
        onBlur={(event) => typed && leftForGood(event) && add(typed)}
        {...completion.fieldProps}
      />
      {completion.list}
    </div>
  );
}
