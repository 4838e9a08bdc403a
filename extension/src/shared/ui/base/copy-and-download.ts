/** Handing text and files to the person's own system. */

/** Rejects if the browser refuses. Plain http pages have no navigator.clipboard. */
export async function copyText(text: string, html?: string): Promise<void> {
  try {
    if (html) {
      const item = new ClipboardItem({ "text/plain": text, "text/html": html });
      await navigator.clipboard.write([item]);
    } else await navigator.clipboard.writeText(text);
  } catch {
    copyBySelection(text, html);
  }
}

function copyBySelection(text: string, html?: string): void {
  const focused = document.activeElement as HTMLElement | null;
  const holder = document.createElement("textarea");
  holder.value = text;
  holder.readOnly = true;
  holder.className = "visually-hidden";
  holder.style.position = "fixed";
  // Everything outside an open modal is inert, and cannot be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(holder);
  holder.select();
  holder.oncopy = (event) => {
    if (!html) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    event.clipboardData?.setData("text/html", html);
  };
  const copied = document.execCommand("copy");
  holder.remove();
  focused?.focus({ preventScroll: true });
  if (!copied) throw new Error("The browser would not copy. Select the text and copy it by hand.");
}

export function saveFile(name: string, content: Blob | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
