import { formatNumber } from "./format";

/** A browser cuts a paste at the field's `maxLength`, and says nothing. This says it. */
export function describeCutPaste(event: ClipboardEvent): string | null {
  const { maxLength, value, selectionStart, selectionEnd } = event.target as HTMLInputElement;
  if (event.defaultPrevented || !(maxLength > 0)) return null;
  const pasted = event.clipboardData?.getData("text/plain").replaceAll("\r\n", "\n") ?? "";
  const replaced = (selectionEnd ?? 0) - (selectionStart ?? 0);
  return value.length - replaced + pasted.trimEnd().length > maxLength
    ? `The end of your paste did not fit. This field holds ${formatNumber(maxLength)} characters.`
    : null;
}
