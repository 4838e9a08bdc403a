/** Takes the keys that are typed between asking for a note and its editor's loading. They would
 * otherwise go to the page, as its shortcuts. */

import { Float } from "../controls/float";
import { create, isOurs, onUser } from "../elements";

const TYPING = ["keydown", "keypress", "keyup", "beforeinput", "input", "paste"];

export class TypeAhead {
  private readonly field = create("textarea", { ariaLabel: "The note’s first words", rows: 1 });
  private readonly float: Float;
  private range: Range | null = null;

  constructor() {
    this.float = new Float("none", null, this.field);
    this.field.style.cssText = "all:unset;display:block;width:240px;padding:8px 10px";
    for (const type of TYPING)
      this.field.addEventListener(type, (event) => event.stopPropagation());
    onUser(document, "pointerdown", (event) => isOurs(event) || this.release());
    onUser(document, "keydown", ({ key }) => key === "Escape" && this.release());
  }

  /** What was selected when the field took the focus, and the selection with it. */
  get selection(): Range | null {
    return this.float.isShown ? this.range : null;
  }

  hold(selection: Range | null): void {
    this.range = selection;
    this.float.show();
    if (selection) this.float.moveBeside(selection.getBoundingClientRect(), "below");
    else this.float.moveTo(innerWidth, 0);
    this.field.focus({ preventScroll: true });
  }

  /** What was typed stays in the field, for the next editor. */
  release(): void {
    this.float.hide();
  }

  /** For the editor, once it has the keyboard. */
  take(): string {
    const { value } = this.field;
    this.field.value = "";
    this.release();
    return value;
  }
}
