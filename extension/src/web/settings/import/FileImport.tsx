import { useState } from "preact/hooks";
import { newId } from "../../../store/ids";
import { Field, useQuery } from "../../../ui/base";
import { DropZone } from "./DropZone";
import { Upload } from "./Upload";
import "./import.css";

interface FileImportProps {
  /** Without one, the person chooses. */
  target?: string;
  file?: File;
  onDone?(): void;
}

export function FileImport({ target: fixed, file, onDone }: FileImportProps) {
  const admin = useQuery("account")?.admin;
  const [chosen, setChosen] = useState<string>();
  const target = fixed ?? chosen ?? (admin ? "catalogue" : "library");
  const [uploads, setUploads] = useState(() => (file ? [{ key: newId(), file, target }] : []));

  function add(files: File[]) {
    setUploads([...files.map((file) => ({ key: newId(), file, target })), ...uploads]);
  }

  return (
    <div class="stack">
      {!fixed && <TargetField target={target} admin={Boolean(admin)} onChange={setChosen} />}
      {!(fixed && uploads.length) && <DropZone onFiles={add} />}
      {uploads.map(({ key, ...upload }) => (
        <Upload
          key={key}
          {...upload}
          onDone={onDone}
          onClose={() => setUploads((all) => all.filter((other) => other.key !== key))}
        />
      ))}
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
