import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { classes } from "./format";
import { Toasts } from "./toast";

interface DialogProps {
  title: string;
  onClose(): void;
  wide?: boolean;
  children: ComponentChildren;
}

/** A modal that is open for as long as it is mounted. Focus starts on the element marked
 * `data-autofocus`, or else on the first field. */
export function Dialog({ title, onClose, wide, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = element.current as HTMLDialogElement;
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    const first =
      dialog.querySelector<HTMLElement>("[data-autofocus]") ??
      dialog.querySelector<HTMLElement>("input, textarea, select");
    first?.focus();
    return () => {
      dialog.close();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <dialog
      ref={element}
      class={classes("dialog", wide && "wide")}
      aria-labelledby={titleId}
      onClose={() => element.current && onClose()}
    >
      <div class="stack">
        <div class="row">
          <h2 id={titleId} class="dialog-title">
            {title}
          </h2>
          <Button variant="quiet" icon="close" label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
      <Toasts inDialog />
    </dialog>
  );
}

interface ConfirmProps extends DialogProps {
  /** The verb on the button, such as "Delete team". */
  action: string;
  danger?: boolean;
  onConfirm(): void;
}

export function ConfirmDialog({ action, danger, onConfirm, children, ...dialog }: ConfirmProps) {
  return (
    <Dialog {...dialog}>
      {children}
      <div class="dialog-actions">
        <Button onClick={dialog.onClose} data-autofocus>
          Cancel
        </Button>
        <Button
          variant={danger ? "danger" : "primary"}
          onClick={() => {
            onConfirm();
            dialog.onClose();
          }}
        >
          {action}
        </Button>
      </div>
    </Dialog>
  );
}
