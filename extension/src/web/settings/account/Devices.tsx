import { useState } from "preact/hooks";
import {
  Button,
  ConfirmDialog,
  Dialog,
  Field,
  formatDate,
  Icon,
  type IconName,
  timeAgo,
} from "../../../shared/ui/base";
import { CopyField } from "../../forms/CopyField";
import { Form } from "../../forms/Form";
import { Item, Loaded, Section } from "../Section";
import { useResource } from "../useResource";

interface Token {
  id: string;
  name: string;
  kind: "browser" | "extension" | "api";
  created_at: string;
  used_at: string | null;
  current: boolean;
}

const KINDS: Record<Token["kind"], { icon: IconName; label: string }> = {
  browser: { icon: "globe", label: "Web app" },
  extension: { icon: "extension", label: "Extension" },
  api: { icon: "lock", label: "Token" },
};

export function Devices() {
  const resource = useResource<{ tokens: Token[] }>("/tokens");
  const [revoking, setRevoking] = useState<Token>();
  const [created, setCreated] = useState<string>();

  async function create(values: { name: string }, form: HTMLFormElement) {
    setCreated((await resource.send<{ token: string }>("POST", "/tokens", values)).token);
    form.reset();
  }

  const items = (tokens: Token[]) =>
    tokens.length > 0 && (
      <ul class="items">
        {tokens.map((token) => (
          <TokenItem key={token.id} token={token} onRevoke={() => setRevoking(token)} />
        ))}
      </ul>
    );

  return (
    <Loaded from={resource}>
      {({ tokens }) => (
        <>
          <Section
            title="Devices"
            lead="The browsers and extensions that are signed in as you."
            actions={
              <a class="button" href="/extension">
                <Icon name="extension" />
                Get the extension
              </a>
            }
          >
            {items(tokens.filter((token) => token.kind !== "api"))}
          </Section>
          <Section title="API tokens" lead="A script with a token can do all that you can.">
            {items(tokens.filter((token) => token.kind === "api"))}
            <Form inline action="Create token" variant="plain" onSubmit={create}>
              <Field label="What is it for?">
                <input name="name" required autocomplete="off" placeholder="Weekly digest script" />
              </Field>
            </Form>
          </Section>
          {created && <NewToken token={created} onClose={() => setCreated(undefined)} />}
          {revoking && (
            <ConfirmDialog
              title={`Revoke “${revoking.name}”?`}
              action="Revoke"
              danger
              onConfirm={() => resource.attempt("DELETE", `/tokens/${revoking.id}`)}
              onClose={() => setRevoking(undefined)}
            >
              <p>
                {revoking.kind === "api"
                  ? "Scripts that use it will stop working at once."
                  : "It is signed out at once, and removes its copy of your library when it next reaches the server. Work that it has not sent waits there until you sign in again."}
              </p>
            </ConfirmDialog>
          )}
        </>
      )}
    </Loaded>
  );
}

function TokenItem({ token, onRevoke }: { token: Token; onRevoke(): void }) {
  const { icon, label } = KINDS[token.kind];
  const use = token.used_at ? `last used ${timeAgo(token.used_at)}` : "never used";
  return (
    <Item
      mark={<Icon name={icon} size={18} />}
      title={token.name}
      detail={`${label} · added ${formatDate(token.created_at)} · ${use}`}
    >
      {token.current ? (
        <span class="chip accent">This browser</span>
      ) : (
        <Button compact label={`Revoke ${token.name}`} onClick={onRevoke}>
          Revoke
        </Button>
      )}
    </Item>
  );
}

function NewToken({ token, onClose }: { token: string; onClose(): void }) {
  return (
    <Dialog title="Your new token" wide onClose={onClose}>
      <p>Copy it now. Postil keeps only its hash, and cannot show it again.</p>
      <CopyField label="Token" value={token} />
      <pre>{`curl -H "Authorization: Bearer $TOKEN" ${location.origin}/api/v1/lists`}</pre>
    </Dialog>
  );
}
