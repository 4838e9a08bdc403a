import { useId, useState } from "preact/hooks";

const MOST_SUGGESTIONS = 6;

/** The candidates that contain what was typed, those that start with it first. */
export function suggest(candidates: string[], typed: string): string[] {
  const wanted = typed.toLowerCase();
  const place = (candidate: string) => candidate.toLowerCase().indexOf(wanted);
  return candidates
    .filter((candidate) => place(candidate) >= 0)
    .sort((a, b) => Math.sign(place(a)) - Math.sign(place(b)))
    .slice(0, MOST_SUGGESTIONS);
}

/** A list of suggestions under a field, driven by that field's keys. With `firstActive` at -1,
 * Enter takes no suggestion until an arrow key picks one. */
export function useCompletion(all: string[], accept: (choice: string) => void, firstActive = 0) {
  const id = useId();
  const key = all.join("\n");
  const [state, setState] = useState({ key, active: firstActive, dismissed: false });
  const { active, dismissed } =
    state.key === key ? state : { active: firstActive, dismissed: false };
  const choices = dismissed ? [] : all;

  /** True if the key was used. */
  function onKeyDown(event: KeyboardEvent): boolean {
    if (choices.length === 0 || event.isComposing || event.ctrlKey || event.metaKey) return false;
    const step = { ArrowDown: 1, ArrowUp: choices.length - 1 }[event.key];
    const chosen =
      event.key === "Tab" && !event.shiftKey ? choices[Math.max(active, 0)] : undefined;
    const choice = event.key === "Enter" ? choices[active] : chosen;
    if (step !== undefined) setState({ key, active: (active + step) % choices.length, dismissed });
    else if (event.key === "Escape") setState({ key, active, dismissed: true });
    else if (choice !== undefined) accept(choice);
    else return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const list = choices.length > 0 && (
    <div id={id} class="suggestions" role="listbox" aria-label="Suggestions">
      {choices.map((choice, index) => (
        <div
          key={choice}
          id={`${id}-${index}`}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={(event) => {
            // The field keeps the focus.
            event.preventDefault();
            accept(choice);
          }}
        >
          {choice}
        </div>
      ))}
    </div>
  );
  const fieldProps = {
    "aria-autocomplete": "list" as const,
    "aria-controls": list ? id : undefined,
    "aria-activedescendant": list && active >= 0 ? `${id}-${active}` : undefined,
  };
  return { list, onKeyDown, fieldProps };
}
