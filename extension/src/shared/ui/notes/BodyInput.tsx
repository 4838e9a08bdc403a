import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { suggest, useCompletion } from "./completion";

const PARTIAL_MENTION = /(?<![\p{Script=Latin}\p{N}_])@([\p{L}\p{N}._-]{0,40})$/u;
const WRAPPERS: Record<string, string> = { b: "**", i: "*" };

interface Props {
  field: RefObject<HTMLTextAreaElement | null>;
  label: string;
  placeholder: string;
  value: string;
  /** Those who can be mentioned. */
  names: string[];
  hidden: boolean;
  readOnly: boolean;
  onInput(value: string): void;
}

/** A note's text area: it grows with its text, and completes @names. */
export function BodyInput({ field, label, value, names, hidden, onInput, ...rest }: Props) {
  const [caret, setCaret] = useState(0);
  const partial = PARTIAL_MENTION.exec(value.slice(Math.max(0, caret - 50), caret))?.[1];

  function replace(from: number, to: number, text: string) {
    field.current?.setSelectionRange(from, to);
    // Unlike setting the value, this can be taken back with the browser's own undo.
    document.execCommand("insertText", false, text);
  }

  const completion = useCompletion(partial === undefined ? [] : suggest(names, partial), (name) =>
    replace(caret - (partial?.length ?? 0), caret, `${name} `),
  );

  function onKeyDown(event: KeyboardEvent) {
    const area = field.current;
    if (completion.onKeyDown(event) || !area) return;
    const wrapper = (event.ctrlKey || event.metaKey) && !event.altKey && WRAPPERS[event.key];
    if (!wrapper) return;
    event.preventDefault();
    const { selectionStart: from, selectionEnd: to } = area;
    replace(from, to, wrapper + value.slice(from, to) + wrapper);
    area.setSelectionRange(from + wrapper.length, to + wrapper.length);
  }

  useLayoutEffect(() => {
    const area = field.current;
    if (!area || hidden || CSS.supports("field-sizing", "content")) return;
    if (area.scrollHeight > area.clientHeight) area.style.height = `${area.scrollHeight}px`;
  }, [value, hidden]);

  return (
    <div class="body-input" hidden={hidden}>
      <textarea
        ref={field}
        aria-label={label}
        {...rest}
        dir="auto"
        value={value}
        onInput={({ currentTarget }) => {
          setCaret(currentTarget.selectionStart);
          onInput(currentTarget.value);
        }}
        onKeyDown={onKeyDown}
        onKeyUp={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onClick={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onBlur={() => setCaret(0)}
        {...completion.fieldProps}
      />
      {completion.list}
    </div>
  );
}
