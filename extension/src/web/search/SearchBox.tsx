import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../shared/ui/base";
import { navigate, place, withQuery } from "../router";

const ID = "search-box";

export function focusSearch(): void {
  const box = document.getElementById(ID) as HTMLInputElement | null;
  if (!box) navigate("/");
  box?.focus();
  box?.select();
}

/** A phone's keyboard stays shut. */
export function focusSearchUnlessTouched(): void {
  if (!matchMedia("(hover: hover)").matches) return;
  document.getElementById(ID)?.focus({ preventScroll: true });
}

export function isInSearchBox(): boolean {
  return document.activeElement?.id === ID;
}

interface SearchBoxProps {
  onDown(): void;
  onEnter(): void;
}

export function SearchBox({ onDown, onEnter }: SearchBoxProps) {
  const box = useRef<HTMLInputElement>(null);
  const typedTo = useRef("");
  const query = place.value.query.get("q") ?? "";
  // Coming back to some results leaves the keyboard on them.
  useLayoutEffect(() => {
    if (!query) focusSearchUnlessTouched();
  }, []);

  /** A run of typing is one step for the back button. */
  function type(text: string) {
    navigate(withQuery({ q: text, page: null }), { replace: location.href === typedTo.current });
    typedTo.current = location.href;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    const act = { ArrowDown: onDown, Enter: onEnter, Escape: () => box.current?.blur() }[event.key];
    if (act) event.preventDefault();
    act?.();
  }

  return (
    <search class="search-box">
      <Icon name="search" size={18} />
      <input
        ref={box}
        id={ID}
        type="search"
        aria-label="Search"
        placeholder="Search, or paste a link or citation"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={query}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <kbd title="Press / to search from anywhere">/</kbd>
    </search>
  );
}
