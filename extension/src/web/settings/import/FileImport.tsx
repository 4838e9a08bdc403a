import { useState } from "preact/hooks";
import { newId } from "../../../shared/model/ids";
import { Field, useQuery } from "../../../shared/ui/base";
import { DropZone } from "./DropZone";
import type { ImportOptions } from "./jobs";
import { Upload } from "./Upload";
import "./import.css";

interface FileImportProps {
  /** Without one, the person chooses. */
  target?: string;
  file?: File;
  onDone?(): void;
}

interface Dropped {
  id: string;
  file: File;
  options: ImportOptions;
  /** Until the import is confirmed, its preview follows the chosen target. */
  confirmedInto?: string;
}

const dropped = (file: File): Dropped => ({ id: newId(), file, options: {} });

/** A whole library has drafts and papers under review, so it is published only if asked for. */
const holdLibrary = (files: File[]) => files.some(({ name }) => /\.(zip|rdf)\b/i.test(name));

export function FileImport({ target: fixed, file, onDone }: FileImportProps) {
  const admin = useQuery("account")?.admin;
  const [chosen, setChosen] = useState(file && holdLibrary([file]) ? "library" : undefined);
  const target = fixed ?? chosen ?? (admin ? "catalogue" : "library");
  const [files, setFiles] = useState(() => (file ? [dropped(file)] : []));

  function add(added: File[]) {
    if (!chosen && holdLibrary(added)) setChosen("library");
    setFiles([...files, ...added.map(dropped)]);
  }

  function change({ id }: Dropped, changes: Partial<Dropped>) {
    setFiles((all) => all.map((each) => (each.id === id ? { ...each, ...changes } : each)));
  }

  function close({ id, confirmedInto }: Dropped) {
    setFiles((all) => all.filter((each) => each.id !== id));
    if (confirmedInto) onDone?.();
  }

  return (
    <div class="stack">
      {!fixed && <TargetField target={target} admin={Boolean(admin)} onChange={setChosen} />}
      {files.map((each) => {
        const into = each.confirmedInto ?? target;
        return (
          <Upload
            key={`${each.id} ${into} ${JSON.stringify(each.options)}`}
            file={each.file}
            target={into}
            options={each.options}
            onOptions={(options) => change(each, { options })}
            onConfirmed={() => change(each, { confirmedInto: into })}
            onClose={() => close(each)}
          />
        );
      })}
      <DropZone onFiles={add} />
    </div>
  );
}

function TargetField(props: { target: string; admin: boolean; onChange(target: string): void }) {
  const spaces = useQuery("spaces")?.filter((space) => space.role !== "viewer") ?? [];
  const lists = useQuery("lists") ?? [];
  return (
    <div class="setting-form">
      <Field label="Import into">
        <select
          value={props.target}
          onChange={(event) => props.onChange(event.currentTarget.value)}
        >
          {props.admin && <option value="catalogue">The catalogue, which everyone sees</option>}
          <option value="library">Your own library</option>
          {spaces.map((space) => {
            const own = lists.filter((list) => list.space_id === space.id);
            return (
              own.length > 0 && (
                <optgroup key={space.id} label={space.kind === "team" ? space.name : "Your lists"}>
                  {own.map((list) => (
                    <option key={list.id} value={list.id}>
                      {list.name}
                    </option>
                  ))}
                </optgroup>
              )
            );
          })}
        </select>
      </Field>
    </div>
  );
}
