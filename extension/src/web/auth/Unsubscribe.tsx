import { useState } from "preact/hooks";
import { Form } from "../forms/Form";
import { AuthPage } from "./AuthPage";
import { linkSecret } from "./secret";
import { callServer } from "./server";

/** Where an e-mail's link leads. It asks first, since mail scanners open links too. */
export function Unsubscribe() {
  // The server accepts any token, so a link that a mail program cut short would seem to work.
  const token = linkSecret().match(/^\w{40}\b/)?.[0];
  const [isDone, setDone] = useState(false);
  const settings = <a href="/settings/notifications">Notification settings</a>;

  async function unsubscribe() {
    await callServer("POST", `/unsubscribe/${token}`);
    setDone(true);
  }

  if (!token) {
    const lead = "Copy the whole link from the e-mail, or sign in and turn e-mails off.";
    return <AuthPage title="This link is incomplete" lead={lead} footer={settings} />;
  }
  if (isDone) {
    const lead = "Postil sends no more mentions or replies to this address.";
    return <AuthPage title="You are unsubscribed" lead={lead} footer={settings} />;
  }
  return (
    <AuthPage
      title="Stop e-mails from Postil?"
      lead="You will still see mentions and replies in the web app."
      footer={settings}
    >
      <Form action="Unsubscribe" onSubmit={unsubscribe} />
    </AuthPage>
  );
}
