/** Builds Postil's own elements so that the host page can neither reach nor press them. */

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

/** The host is a plain span: a page could define a custom element's name, and so get its root. */
export function closedRoot(): ShadowRoot {
  const host = create("span");
  host.style.cssText = "all:initial!important";
  return host.attachShadow({ mode: "closed" });
}

/** The host of everything that floats stands outside the body. */
export function isOurs({ target }: { target: unknown }): boolean {
  return !!(target as Element | null)?.matches?.("html > span");
}

/** Listens for what the user did. An event that a script made up is ignored. */
export function onUser<Type extends keyof DocumentEventMap>(
  target: EventTarget,
  type: Type,
  listener: (event: DocumentEventMap[Type]) => void,
): void {
  const trusted = (event: Event) => event.isTrusted && listener(event as DocumentEventMap[Type]);
  target.addEventListener(type, trusted, { capture: true });
}

export function button(label: string, onPress: () => void): HTMLButtonElement {
  const element = create("button", { type: "button", textContent: label });
  // Pressing it must neither clear the selection nor follow a link around it.
  onUser(element, "mousedown", (event) => event.preventDefault());
  onUser(element, "click", (event) => {
    event.preventDefault();
    event.stopPropagation();
    onPress();
  });
  return element;
}
