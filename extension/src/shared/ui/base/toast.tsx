import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Button } from "./Button";
import { classes, messageOf } from "./format";
import { describeCutPaste } from "./long-paste";

const SHOWN_AT_ONCE = 3;
const BRIEF_MS = 4000;
const LONG_MS = 10_000;

interface Toast {
  id: number;
  message: string;
  error?: boolean;
  undo?: () => unknown;
}

const toasts = signal<Toast[]>([]);
/** Each open dialog, the topmost last, with the id of the last toast from before it opened. */
const dialogs = signal<{ after: number }[]>([]);
let lastId = 0;
let undoWithoutToast: (() => unknown) | undefined;

export function toast(message: string, options: Pick<Toast, "undo" | "error"> = {}): void {
  if (options.undo) undoWithoutToast = undefined;
  const others = toasts.value.filter((shown) => shown.undo || shown.message !== message);
  toasts.value = [...others, { id: ++lastId, message, ...options }].slice(-SHOWN_AT_ONCE);
}

export function toastError(error: unknown): void {
  toast(messageOf(error), { error: true });
}

/** For a change that is too frequent for a toast. Without `undo`, the offer is withdrawn. */
export function offerUndo(undo?: () => unknown): void {
  undoWithoutToast = undo;
}

/** Takes back the latest change that is still on offer. */
export function undoLatest(): void {
  const latest = undoWithoutToast
    ? { id: 0, message: "", undo: undoWithoutToast }
    : toasts.value.findLast((shown) => shown.undo);
  undoWithoutToast = undefined;
  if (latest) undo(latest);
}

function dismiss({ id }: Toast): void {
  toasts.value = toasts.value.filter((shown) => shown.id !== id);
}

function undo(shown: Toast): void {
  dismiss(shown);
  Promise.resolve().then(shown.undo).catch(toastError);
}

function reportCutPaste(event: ClipboardEvent): void {
  const message = describeCutPaste(event);
  if (message) toastError(message);
}

/** Mount one on each page. A dialog covers the page's and makes it inert, so it has its own for
 * what happens while it is open. Older toasts stay behind it, and off its buttons. */
export function Toasts({ inDialog = false }) {
  const [own] = useState(inDialog ? { after: lastId } : undefined);
  useLayoutEffect(() => {
    if (!own) return;
    dialogs.value = [...dialogs.value, own];
    return () => {
      dialogs.value = dialogs.value.filter((other) => other !== own);
    };
  }, []);
  useEffect(() => {
    if (inDialog) return;
    document.addEventListener("paste", reportCutPaste);
    return () => document.removeEventListener("paste", reportCutPaste);
  }, []);
  const here = toasts.value.filter(
    ({ id }) => dialogs.value.findLast(({ after }) => after < id) === own,
  );
  return (
    <div class="toasts" aria-live="polite">
      {here.map((shown) => (
        <ToastView key={shown.id} shown={shown} />
      ))}
    </div>
  );
}

function ToastView({ shown }: { shown: Toast }) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismiss(shown), shown.undo || shown.error ? LONG_MS : BRIEF_MS);
    return () => clearTimeout(timer);
  }, [held]);
  return (
    <div
      class={classes("toast", shown.error && "error")}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocusIn={() => setHeld(true)}
      onFocusOut={() => setHeld(false)}
    >
      <span class="grow">{shown.message}</span>
      {shown.undo && (
        <Button compact onClick={() => undo(shown)}>
          Undo
        </Button>
      )}
      <Button variant="quiet" icon="close" label="Dismiss" onClick={() => dismiss(shown)} />
    </div>
  );
}
