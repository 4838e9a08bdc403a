import { signal } from "@preact/signals";
import { useEffect, useId, useLayoutEffect, useState } from "preact/hooks";
import { Button } from "./Button";
import { classes, messageOf } from "./format";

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
/** The mounted `Toasts`, of which the last is on top. */
const outlets = signal<string[]>([]);
let lastId = 0;

export function toast(message: string, options: Pick<Toast, "undo" | "error"> = {}): void {
  const others = toasts.value.filter((shown) => shown.undo || shown.message !== message);
  toasts.value = [...others, { id: ++lastId, message, ...options }].slice(-SHOWN_AT_ONCE);
}

export function toastError(error: unknown): void {
  toast(messageOf(error), { error: true });
}

/** Takes back the latest change whose toast is still shown. */
export function undoLatest(): void {
  const latest = toasts.value.findLast((shown) => shown.undo);
  if (latest) undo(latest);
}

function dismiss({ id }: Toast): void {
  toasts.value = toasts.value.filter((shown) => shown.id !== id);
}

function undo(shown: Toast): void {
  dismiss(shown);
  Promise.resolve().then(shown.undo).catch(toastError);
}

/** Mount one on each page. A dialog has its own, since it covers the page's and makes it inert. */
export function Toasts({ inDialog = false }) {
  const outlet = useId();
  useLayoutEffect(() => {
    // The page's can mount after a dialog that is open from the start.
    outlets.value = inDialog ? [...outlets.value, outlet] : [outlet, ...outlets.value];
    return () => {
      outlets.value = outlets.value.filter((other) => other !== outlet);
    };
  }, []);
  return (
    <div class="toasts" aria-live="polite">
      {outlets.value.at(-1) === outlet &&
        toasts.value.map((shown) => <ToastView key={shown.id} shown={shown} />)}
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
