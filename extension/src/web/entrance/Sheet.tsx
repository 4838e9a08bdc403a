import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ApiError } from "../../store/api-error";
import { Button, classes, Loading, messageOf, type Requested } from "../../ui/base";
import { useTitle } from "../Page";
import { Wordmark } from "../shell/Wordmark";

interface SheetProps {
  title: string;
  lead?: ComponentChildren;
  /** A line under the card, for the other way in. */
  footer?: ComponentChildren;
  wide?: boolean;
  children?: ComponentChildren;
}

/** The frame of every page that stands outside the app's shell. */
export function Sheet({ title, lead, footer, wide, children }: SheetProps) {
  const card = useRef<HTMLDivElement>(null);
  useTitle(title);
  useLayoutEffect(() => {
    card.current?.querySelector<HTMLElement>("input:not([readonly])")?.focus();
  }, [title]);
  return (
    <main class={classes("sheet", wide && "wide")}>
      <Wordmark />
      <div ref={card} class="sheet-card">
        <div class="sheet-heading">
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {children}
      </div>
      {footer && <p class="sheet-footer">{footer}</p>}
    </main>
  );
}

/** Stands in for a page whose link is still being checked, or has turned out to be dead. */
export function LinkPending({ link, advice }: { link: Requested<unknown>; advice: string }) {
  const { error } = link;
  if (!error) {
    return (
      <main class="sheet">
        <Loading />
      </main>
    );
  }
  if (error instanceof ApiError && [400, 404, 422].includes(error.status)) {
    return (
      <Sheet title="This link no longer works" lead={advice}>
        <a class="button" href="/">
          Go to Postil
        </a>
      </Sheet>
    );
  }
  return (
    <Sheet title="That did not work" lead={messageOf(error)} footer={<a href="/">Go to Postil</a>}>
      <Button onClick={link.reload}>Try again</Button>
    </Sheet>
  );
}
