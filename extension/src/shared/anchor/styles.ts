/** Adds CSS to a document or a shadow root, whatever the page's content security policy. */
export function addStyles(target: Document | ShadowRoot, css: string): void {
  try {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    target.adoptedStyleSheets.push(sheet);
  } catch {
    // Firefox keeps adopted sheets from content scripts, but exempts their style elements.
    const style = document.createElement("style");
    style.textContent = css;
    ("head" in target ? (target.head ?? target.documentElement) : target).append(style);
  }
}
