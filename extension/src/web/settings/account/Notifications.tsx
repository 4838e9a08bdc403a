import { useEffect } from "preact/hooks";
import { Button, Field, Icon, Notice, toast, useQuery } from "../../../shared/ui/base";
import { Form } from "../../forms/Form";
import { navigate, place } from "../../router";
import { useOnReturn } from "../../useOnReturn";
import { Item, Loaded, Section } from "../Section";
import { ServerSwitch } from "../ServerSwitch";
import { type Resource, useResource } from "../useResource";

interface Subscription {
  address: string;
  confirmed: boolean;
  mentions: boolean;
  replies: boolean;
  suspended: boolean;
  error: string | null;
}

interface EmailSettings {
  available: boolean;
  subscription: Subscription | null;
}

const PATH = "/me/email";
const POLL_MS = 3000;

export function Notifications() {
  const email = useResource<EmailSettings>(PATH);
  const isAdmin = useQuery("account")?.admin;
  const teams = useQuery("spaces")?.filter((space) => space.kind === "team") ?? [];

  const token = place.value.query.get("confirm");
  useEffect(() => {
    if (!token) return;
    navigate(place.value.path, { replace: true });
    email
      .attempt("POST", `${PATH}/confirm`, { token })
      .then((worked) => worked && toast("Address confirmed"));
  }, [token]);

  // The links that confirm and unsubscribe open elsewhere, and sending the first may yet fail.
  useOnReturn(email.reload);
  const isWaiting = email.data?.subscription?.confirmed === false && !email.loading;
  useEffect(() => {
    if (!isWaiting) return;
    const timer = setInterval(() => document.hidden || email.reload(), POLL_MS);
    return () => clearInterval(timer);
  }, [isWaiting]);

  return (
    <>
      <Section
        title="E-mail"
        lead="Get a teammate's note by e-mail when it mentions you, or replies in a thread that you wrote in."
      >
        <Loaded from={email}>
          {({ available, subscription }) => (
            <>
              {!available && (
                <Notice>
                  This server sends no e-mail. {isAdmin ? "You" : "Its admin"} can turn that on with{" "}
                  <code>POSTIL_SMTP_HOST</code> and <code>POSTIL_SMTP_FROM</code>.
                </Notice>
              )}
              {subscription && <Subscribed email={email} subscription={subscription} />}
              {available && !subscription && <AddressForm email={email} />}
            </>
          )}
        </Loaded>
      </Section>
      <Section
        title="Team chat"
        lead="A team's owners can have its new papers and tomorrow's presenter posted to Slack, Discord, Mattermost or Matrix."
      >
        <ul class="items">
          {teams.map((team) => (
            <Item
              key={team.id}
              mark={<Icon name="team" size={18} />}
              title={<a href={`/teams/${team.id}/settings`}>{team.name}</a>}
            />
          ))}
        </ul>
      </Section>
    </>
  );
}

function AddressForm({ email }: { email: Resource<EmailSettings> }) {
  return (
    <Form<"address">
      inline
      action="Send confirmation link"
      onSubmit={({ address }) => email.send("PUT", PATH, { address })}
    >
      <Field label="E-mail address">
        <input name="address" type="email" autocomplete="email" maxLength={254} required />
      </Field>
    </Form>
  );
}

function Subscribed(props: { email: Resource<EmailSettings>; subscription: Subscription }) {
  const { email, subscription } = props;
  const { address, confirmed, suspended, error } = subscription;
  const change = (changes: Partial<Subscription>) => email.attempt("PATCH", PATH, changes);

  async function sendAgain() {
    if (await email.attempt("PUT", PATH, { address })) toast("Another link is on its way");
  }

  return (
    <>
      <ul class="items">
        <Item mark={<Icon name="bell" size={18} />} title={address} detail={stateOf(subscription)}>
          {!confirmed && (
            <Button compact onClick={sendAgain}>
              Send again
            </Button>
          )}
          {confirmed && suspended && (
            <Button compact onClick={() => change({ suspended: false })}>
              Resume
            </Button>
          )}
          <Button compact onClick={() => email.attempt("DELETE", PATH)}>
            Remove
          </Button>
        </Item>
      </ul>
      {error && <Notice tone="warning">The last e-mail was not sent. {error}</Notice>}
      {confirmed && (
        <>
          <ServerSwitch
            label="When someone mentions me"
            checked={subscription.mentions}
            onChange={(mentions) => change({ mentions })}
          />
          <ServerSwitch
            label="When someone replies to me"
            checked={subscription.replies}
            onChange={(replies) => change({ replies })}
          />
        </>
      )}
    </>
  );
}

function stateOf({ confirmed, suspended, mentions, replies }: Subscription): string {
  if (!confirmed) return "Not confirmed yet. Open the link in the e-mail from Postil.";
  if (suspended) return "Paused by a change of password or a restore. Resume if it is yours.";
  return mentions || replies ? "Confirmed" : "Unsubscribed. Nothing is sent here.";
}
