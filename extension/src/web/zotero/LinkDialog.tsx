import "./zotero.css";
import { useState } from "preact/hooks";
import { ApiError } from "../../shared/model/api-error";
import { Dialog, Field, Notice, useClient, useRequest } from "../../shared/ui/base";
import { Form } from "../forms/Form";
import type { OpenList } from "../lists/useList";
import { Loaded } from "../settings/Section";
import { useResource } from "../settings/useResource";
import { KeyForm } from "./KeyForm";
import type { LinkReply, ZoteroAccount, ZoteroLibrary, ZoteroLink } from "./types";

interface LinkProps {
  open: OpenList;
  onClose(): void;
}

/** Links a list to a collection, asking for a key first if need be, or unlinks it. */
export function LinkDialog(props: LinkProps) {
  const client = useClient();
  const path = `/lists/${props.open.list.id}/zotero`;
  const state = useRequest(async () => {
    // The list may have been made a moment ago, on this device.
    await client.sync();
    const { link } = await client.request<LinkReply>("GET", path);
    return { link, account: await client.request<ZoteroAccount>("GET", "/me/zotero") };
  }, [path]);
  return (
    <Dialog title={state.data?.link ? "Zotero link" : "Link to Zotero"} onClose={props.onClose}>
      <Loaded from={state}>
        {({ link, account }) => {
          if (link) return <Unlink link={link} {...props} />;
          if (account.username !== null) return <ChooseLibrary {...props} />;
          return <KeyForm onSaved={state.reload} onCancel={props.onClose} />;
        }}
      </Loaded>
    </Dialog>
  );
}

function Unlink({ link, open, onClose }: LinkProps & { link: ZoteroLink }) {
  const client = useClient();
  async function unlink() {
    await client.request("DELETE", `/lists/${open.list.id}/zotero`);
    await client.sync();
    onClose();
  }
  return (
    <Form action="Unlink" variant="danger" onSubmit={unlink} onCancel={onClose}>
      <p>
        This list is linked to <b>{link.collection_name}</b> in {link.library_name}, with{" "}
        {link.account_id === open.me ? "your" : `${link.account_name}’s`} key.
      </p>
      <p>If you unlink it, the list and the collection both keep what they have.</p>
    </Form>
  );
}

function ChooseLibrary(props: LinkProps) {
  const libraries = useResource<{ libraries: ZoteroLibrary[] }>("/me/zotero/libraries");
  const { error, data } = libraries;
  const needsKey = error instanceof ApiError && error.code === "zotero_key";
  if (needsKey || data?.libraries.length === 0) {
    return (
      <>
        <Notice tone="warning">{error?.message ?? "Your key opens no library."}</Notice>
        <KeyForm onSaved={libraries.reload} onCancel={props.onClose} />
      </>
    );
  }
  return (
    <Loaded from={libraries}>
      {(loaded) => <ChooseCollection libraries={loaded.libraries} {...props} />}
    </Loaded>
  );
}

const NEW_COLLECTION = "new";

function ChooseCollection({
  libraries,
  open,
  onClose,
}: LinkProps & { libraries: ZoteroLibrary[] }) {
  const { list, space, team } = open;
  const client = useClient();
  const [chosen, setChosen] = useState<string>();
  const library = libraries.find(({ id }) => id === chosen) ?? libraries[0];
  if (!library) return null;

  async function link({ collection }: Record<"collection", string | undefined>) {
    if (!collection) throw new Error("Choose a collection.");
    await client.request("PUT", `/lists/${list.id}/zotero`, {
      library: library?.id,
      collection: collection === NEW_COLLECTION ? null : collection,
    });
    await client.sync();
    onClose();
  }

  return (
    <Form action="Link" onSubmit={link} onCancel={onClose}>
      <Field label="Library">
        <select value={library.id} onChange={(event) => setChosen(event.currentTarget.value)}>
          {libraries.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <CollectionField key={library.id} library={library} listName={list.name} />
      {!library.writable && (
        <Notice tone="warning">Your key may only read this library, so nothing goes to it.</Notice>
      )}
      {!library.has_notes && (
        <Notice tone="warning">Your key may not read this library’s notes.</Notice>
      )}
      <ul class="small zotero-terms">
        <li>
          Papers on either side are added to the other.
          {team && ` Everyone in ${space.name} will see the collection’s papers.`}
        </li>
        <li>Zotero’s notes, highlights and tags arrive as your own, which only you see.</li>
        <li>Postil never deletes or overwrites anything in Zotero, and sends it no notes.</li>
      </ul>
    </Form>
  );
}

function CollectionField({ library, listName }: { library: ZoteroLibrary; listName: string }) {
  const found = useResource<{ collections: { key: string; path: string }[] }>(
    `/me/zotero/collections?library=${library.id}`,
  );
  return (
    <Loaded from={found}>
      {({ collections }) => {
        // An import names a list after its collection's path, and a group's after the group too.
        const same = collections.find(({ path }) =>
          [path, `${library.name} / ${path}`].includes(listName),
        );
        return (
          <Field label="Collection">
            <select name="collection" required>
              <option value="">Choose…</option>
              {library.writable && (
                <option value={NEW_COLLECTION}>A new one, named “{listName}”</option>
              )}
              {collections.map(({ key, path }) => (
                <option key={key} value={key} selected={key === same?.key}>
                  {path}
                </option>
              ))}
            </select>
          </Field>
        );
      }}
    </Loaded>
  );
}
