import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ApiError } from "../../shared/model/api-error";
import { Button, classes, Loading, messageOf, type Requested } from "../../shared/ui/base";
import { useTitle } from "../Page";
import { Wordmark } from "../shell/Wordmark";

interface AuthPageProps {
  title: string;
  lead?: ComponentChildren;
  /** A line under the card, for the other way in. */
  footer?: ComponentChildren;
  wide?: boolean;
  children?: ComponentChildren;
}

/** The frame of every page that stands outside the app's shell. */
export function AuthPage({ title, lead, footer, wide, children }: AuthPageProps) {
  const card = useRef<HTMLDivElement>(null);
  useTitle(title);
  useLayoutEffect(() => {
    card.current?.querySelector<HTMLElement>("input:not([readonly])")?.focus();
  }, [title]);
  return (
    <main class={classes("auth-page", wide && "wide")}>
      <Wordmark />
      <div ref={card} class="auth-card">
        <div class="auth-heading">
          <h1>{title}</h1>
          {lead && <p>{lead}</p>}
        </div>
        {children}
      </div>
      {footer && <p class="auth-footer">{footer}</p>}
    </main>
  );
}

/** Stands in for a page whose link is still being checked, or has turned out to be dead. */
export function LinkPending({ link, advice }: { link: Requested<unknown>; advice: string }) {
  const { error } = link;
  if (!error) {
    return (
      <main class="auth-page">
        <Loading />
      </main>
    );
  }
  if (error instanceof ApiError && [400, 404, 422].includes(error.status)) {
    return (
      <AuthPage title="This link no longer works" lead={advice}>
        <a class="button" href="/">
          Go to Postil
        </a>
      </AuthPage>
    );
  }
  return (
    <AuthPage
      title="That did not work"
      lead={messageOf(error)}
      footer={<a href="/">Go to Postil</a>}
    >
      <Button onClick={link.reload}>Try again</Button>
    </AuthPage>
  );
}
