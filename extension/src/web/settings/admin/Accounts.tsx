import { useState } from "preact/hooks";
import type { Account } from "../../../shared/model/rows";
import {
  Avatar,
  Button,
  count,
  Dialog,
  Field,
  formatDate,
  Menu,
  MenuItem,
  toastError,
  useQuery,
} from "../../../shared/ui/base";
import { useServerInfo } from "../../auth/server";
import { CopyField } from "../../forms/CopyField";
import { Form } from "../../forms/Form";
import { Item, Loaded, Section } from "../Section";
import { SharingHelp } from "../SharingHelp";
import { type Resource, useResource } from "../useResource";

interface ManagedAccount extends Account {
  disabled: boolean;
  has_password: boolean;
  created_at: string;
}

interface PasswordLink {
  name: string;
  link: string;
}

const PATH = "/admin/accounts";
/** An institute has thousands of accounts. The filter reaches the rest. */
const SHOWN = 100;

export function Accounts() {
  const resource = useResource<{ accounts: ManagedAccount[] }>(PATH);
  const [filter, setFilter] = useState("");
  const [link, setLink] = useState<PasswordLink>();

  async function add(values: { name: string; admin: string }, form: HTMLFormElement) {
    const body = { name: values.name, admin: values.admin === "true" };
    const added = await resource.send<{ account: Account; link: string }>("POST", PATH, body);
    setLink({ name: added.account.name, link: added.link });
    form.reset();
  }

  function list(accounts: ManagedAccount[]) {
    const wanted = filter.trim().toLowerCase();
    const found = accounts.filter(({ name }) => name.toLowerCase().includes(wanted));
    return (
      <Section
        title={count(accounts.length, "account")}
        actions={
          <input
            type="search"
            aria-label="Filter accounts"
            placeholder="Filter by name"
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        }
      >
        <ul class="items">
          {found.slice(0, SHOWN).map((account) => (
            <AccountItem key={account.id} {...{ account, resource }} onLink={setLink} />
          ))}
        </ul>
        {found.length === 0 && <p class="muted">No account has such a name.</p>}
        {found.length > SHOWN && (
          <p class="muted">And {found.length - SHOWN} more. Filter by name to find them.</p>
        )}
      </Section>
    );
  }

  return (
    <>
      <Section
        title="Add an account"
        lead="You get a one-time link with which its owner sets a password. People can also make their own account from a team's invitation."
      >
        <Form inline action="Add account" onSubmit={add}>
          <Field label="Name">
            <input name="name" required autocomplete="off" />
          </Field>
          <Field label="Kind">
            <select name="admin">
              <option value="false">Member</option>
              <option value="true">Admin</option>
            </select>
          </Field>
        </Form>
      </Section>
      <Loaded from={resource}>{({ accounts }) => list(accounts)}</Loaded>
      {link && <LinkDialog {...link} onClose={() => setLink(undefined)} />}
    </>
  );
}

interface AccountItemProps {
  account: ManagedAccount;
  resource: Resource<unknown>;
  onLink(link: PasswordLink): void;
}

function AccountItem({ account, resource, onLink }: AccountItemProps) {
  const { name, admin, disabled } = account;
  const path = `${PATH}/${account.id}`;
  const own = useQuery("account")?.id === account.id;
  const [deleting, setDeleting] = useState(false);
  const close = () => setDeleting(false);

  async function makeLink() {
    onLink({ name, ...(await resource.send<{ link: string }>("POST", `${path}/link`)) });
  }

  async function remove(typed: { name: string }) {
    if (typed.name.trim() !== name) throw new Error("That is not this account's name.");
    await resource.send("DELETE", path);
  }

  return (
    <Item
      mark={<Avatar name={name} seat={disabled ? 7 : 0} />}
      title={
        <>
          {name} {own && <span class="chip">you</span>}{" "}
          {admin && <span class="chip accent">admin</span>}{" "}
          {disabled && <span class="chip">disabled</span>}
        </>
      }
      detail={`Added ${formatDate(account.created_at)}${account.has_password ? "" : " · no password"}`}
    >
      <Menu variant="quiet" icon="more" label={`Manage ${name}`}>
        <MenuItem disabled={disabled} onSelect={() => makeLink().catch(toastError)}>
          Make a password link
        </MenuItem>
        <MenuItem
          disabled={own}
          onSelect={() => resource.attempt("PATCH", path, { admin: !admin })}
        >
          {admin ? "Take admin rights away" : "Make admin"}
        </MenuItem>
        <MenuItem
          disabled={own}
          onSelect={() => resource.attempt("PATCH", path, { disabled: !disabled })}
        >
          {disabled ? "Enable" : "Disable"}
        </MenuItem>
        <hr />
        <MenuItem danger disabled={own} onSelect={() => setDeleting(true)}>
          Delete…
        </MenuItem>
      </Menu>
      {deleting && (
        <Dialog title={`Delete ${name}?`} onClose={close}>
          <p>
            Their private notes and lists are deleted for good. What they wrote in teams stays. To
            shut someone out and keep their work, disable the account instead.
          </p>
          <Form action="Delete account" variant="danger" onSubmit={remove} onCancel={close}>
            <Field label="Type the account's name to confirm">
              <input name="name" required autocomplete="off" />
            </Field>
          </Form>
        </Dialog>
      )}
    </Item>
  );
}

function LinkDialog({ name, link, onClose }: PasswordLink & { onClose(): void }) {
  const server = useServerInfo().data;
  return (
    <Dialog title={`A password link for ${name}`} wide onClose={onClose}>
      <p>Send it to them privately. It works once, and whoever opens it gets the account.</p>
      <CopyField label="Password link" value={link} />
      {server?.loopback_only && <SharingHelp />}
      <div class="dialog-actions">
        <Button onClick={onClose}>Done</Button>
      </div>
    </Dialog>
  );
}
