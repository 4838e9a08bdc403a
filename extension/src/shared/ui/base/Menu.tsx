import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, type ButtonProps } from "./Button";
import { classes } from "./format";
import { Icon, type IconName } from "./Icon";

const MARGIN = 6;

interface MenuProps extends Pick<ButtonProps, "variant" | "compact" | "icon" | "label" | "class"> {
  /** What the button shows beside its icon. */
  text?: ComponentChildren;
  disabled?: boolean;
  onOpen?(): void;
  /** MenuItems, MenuHeadings and <hr />s. They are mounted only while the menu is open. */
  children: ComponentChildren;
}

export function Menu({ text, children, onOpen, ...button }: MenuProps) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        {...button}
        aria-haspopup="menu"
        aria-expanded={anchor !== null}
        onClick={(event) => {
          if (!anchor) onOpen?.();
          setAnchor(anchor ? null : event.currentTarget);
        }}
      >
        {text}
      </Button>
      {anchor && (
        <MenuPopup anchor={anchor} onClose={() => setAnchor(null)}>
          {children}
        </MenuPopup>
      )}
    </>
  );
}

function MenuPopup(props: { anchor: HTMLElement; onClose(): void; children: ComponentChildren }) {
  const { anchor, onClose } = props;
  const popup = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const menu = popup.current as HTMLElement;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const place = () => placeBeside(menu, anchor);
    const closeIfOutside = ({ target }: Event) => {
      if (!menu.contains(target as Node) && !anchor.contains(target as Node)) onClose();
    };
    menu.showPopover();
    place();
    const focusFirst = () => (itemsOf(menu)[0] ?? menu).focus({ preventScroll: true });
    focusFirst();
    // Items from a query arrive a moment later. Until a key is pressed, the first has the focus.
    const arriving = new MutationObserver(focusFirst);
    arriving.observe(menu, { childList: true });
    menu.addEventListener("keydown", () => arriving.disconnect(), options);
    const resizing = new ResizeObserver(place);
    resizing.observe(menu);
    addEventListener("scroll", place, options);
    addEventListener("pointerdown", closeIfOutside, options);
    return () => {
      listening.abort();
      resizing.disconnect();
      arriving.disconnect();
    };
  }, [anchor]);

  function close() {
    anchor.focus({ preventScroll: true });
    onClose();
  }

  function onKeyDown(event: KeyboardEvent) {
    // The page's shortcuts must not see keys meant for the menu.
    event.stopPropagation();
    if (event.key === "Tab") return close();
    if (event.key === "Escape") {
      event.preventDefault();
      return close();
    }
    const next = itemFor(event.key, itemsOf(popup.current as HTMLElement));
    if (next) event.preventDefault();
    next?.focus();
  }

  return (
    <div
      ref={popup}
      class="menu"
      role="menu"
      aria-label={anchor.getAttribute("aria-label") ?? anchor.textContent ?? undefined}
      popover="manual"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onClick={({ target }) => {
        if ((target as Element).closest(".menu-item:not([data-keep-open])")) close();
      }}
    >
      {props.children}
    </div>
  );
}

function itemsOf(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>(".menu-item:enabled")];
}

function itemFor(key: string, items: HTMLElement[]): HTMLElement | undefined {
  const at = items.indexOf(document.activeElement as HTMLElement);
  if (key === "ArrowDown") return items[(at + 1) % items.length];
  if (key === "ArrowUp") return items.at(Math.max(at, 0) - 1);
  if (key === "Home") return items[0];
  if (key === "End") return items.at(-1);
  if (key.length > 1 || key === " ") return undefined;
  return [...items.slice(at + 1), ...items].find((item) =>
    item.textContent?.toLowerCase().startsWith(key.toLowerCase()),
  );
}

function placeBeside(menu: HTMLElement, anchor: HTMLElement): void {
  const box = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const left = box.left + width + MARGIN > innerWidth ? box.right - width : box.left;
  const fitsBelow = box.bottom + height + 2 * MARGIN <= innerHeight;
  const top = fitsBelow ? box.bottom + MARGIN : box.top - height - MARGIN;
  menu.style.left = `${Math.max(MARGIN, left)}px`;
  menu.style.top = `${Math.max(MARGIN, top)}px`;
}

interface MenuItemProps {
  onSelect(): void;
  icon?: IconName;
  /** Makes the item a checkbox. */
  checked?: boolean;
  hint?: ComponentChildren;
  danger?: boolean;
  disabled?: boolean;
  keepOpen?: boolean;
  children: ComponentChildren;
}

export function MenuItem(props: MenuItemProps) {
  const role =
    props.checked === undefined
      ? ({ role: "menuitem" } as const)
      : ({ role: "menuitemcheckbox", "aria-checked": props.checked } as const);
  return (
    <button
      type="button"
      {...role}
      class={classes("menu-item", props.danger && "danger")}
      disabled={props.disabled}
      data-keep-open={props.keepOpen || undefined}
      onClick={() => props.onSelect()}
    >
      {props.icon && <Icon name={props.icon} />}
      <span class="grow truncate">{props.children}</span>
      {props.hint && <span class="muted">{props.hint}</span>}
      {props.checked && <Icon name="check" />}
    </button>
  );
}

export function MenuHeading({ children }: { children: ComponentChildren }) {
  return (
    <div class="eyebrow truncate" role="presentation">
      {children}
    </div>
  );
}
