/** Stands in for the `entities` package in the extension's build. markdown-it needs it only to
 * read one "&name;" at a time, which the browser can do without a table of 22 kB. */
export function decodeHTMLStrict(entity: string): string {
  const text = new DOMParser().parseFromString(`<p>${entity}`, "text/html").body.textContent;
  // HTML also reads "&notit;" as "&not" and "it;", where Markdown leaves it alone.
  return text.length > 1 && text.endsWith(";") ? entity : text;
}
