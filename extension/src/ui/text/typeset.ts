import temml from "temml";

/** Fills `into` with MathML, or with the source if the TeX is not understood. */
export function typeset(into: HTMLElement, tex: string, display: boolean): void {
  try {
    temml.render(tex, into, {
      displayMode: display,
      annotate: true,
      macros: { "\\mbox": "\\text" },
      throwOnError: true,
      // Keeps a teammate's \rule{999em}{999em} inside the note.
      maxSize: [10, 120],
    });
  } catch {
    into.textContent = `$${tex}$`;
  }
}
