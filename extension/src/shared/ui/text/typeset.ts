import temml from "temml";

/** Some publishers strip braces, which leaves `\mathcalO(T)` and a `\tilde` with nothing under it. */
function repairTex(tex: string): string {
  return tex
    .replace(/\\(math(?:cal|bb|bf|rm|sf|tt)|text(?:bf|it|tt|sf))(?=[A-Za-z])/g, "\\$1 ")
    .replace(/\\[a-z]+$/, "$&{}");
}

/** Fills `into` with MathML, or with the source if the TeX is not understood. */
export function typeset(into: HTMLElement, tex: string, display: boolean): void {
  // To TeX, "12% of" is 12 and a comment. People who write it mean per cent.
  const whole = tex.replace(/\\.|%/gs, (found) => (found === "%" ? "\\%" : found));
  for (const attempt of [whole, repairTex(whole)]) {
    try {
      temml.render(attempt, into, {
        displayMode: display,
        annotate: true,
        macros: { "\\mbox": "\\text" },
        throwOnError: true,
        // Keeps a teammate's \rule{999em}{999em} inside the note.
        maxSize: [10, 120],
      });
      return;
    } catch {
      into.textContent = `$${tex}$`;
    }
  }
}
