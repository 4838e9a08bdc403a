/** Takes the keys that are typed between asking for a note and the opening of its editor, which
 * waits for the PDF's text. They would otherwise be the reader's shortcuts. */

import { createRef } from "preact";

export class FirstWords {
  readonly field = createRef<HTMLTextAreaElement>();

  hold(): void {
    const field = this.field.current as HTMLTextAreaElement;
    field.hidden = false;
    field.focus({ preventScroll: true });
  }

  get isEmpty(): boolean {
    return !this.field.current?.value;
  }

  /** For the editor, once it has the keyboard. */
  readonly take = async (): Promise<string> => {
    const field = this.field.current as HTMLTextAreaElement;
    const { value } = field;
    Object.assign(field, { value: "", hidden: true });
    return value;
  };
}

export function FirstWordsField({ words }: { words: FirstWords }) {
  return (
    <textarea
      ref={words.field}
      class="reader-first-words"
      aria-label="The note’s first words"
      placeholder="Your note"
      rows={2}
      hidden
    />
  );
}
