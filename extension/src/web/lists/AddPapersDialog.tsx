import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Button, count, Dialog, Field, Notice, useClient } from "../../shared/ui/base";
import { useTextDraft } from "../../shared/ui/notes/useDraft";
import { WaitingDrafts } from "../../shared/ui/notes/WaitingDrafts";
import { useAction } from "../forms/useAction";
import { ImportPanel } from "../settings/import/ImportPanel";
import { LookupResults, type PasteResults } from "./LookupResults";
import { resolve } from "./lookup";
import { splitReferences } from "./references";
import type { OpenList } from "./useList";

const MAX_REFERENCES = 500;

export type Addition = { text: string } | { file: File | undefined };

interface AddPapersDialogProps {
  open: OpenList;
  addition: Addition;
  onClose(): void;
}

export function AddPapersDialog({ open, onClose, ...props }: AddPapersDialogProps) {
  const [addition, setAddition] = useState(props.addition);
  const [resolved, setResolved] = useState<PasteResults | null>(null);
  const [hasLeftOver, setHasLeftOver] = useState(false);

  const draft = useTextDraft(`paste:${open.list.id}`);
  useLayoutEffect(() => {
    if ("text" in addition && addition.text) draft.type(addition.text);
  }, []);

  function finish(leftOver: string[]) {
    draft.type(leftOver.join("\n\n"));
    if (leftOver.length === 0) return onClose();
    setResolved(null);
    setHasLeftOver(true);
  }

  function cancel() {
    draft.discard();
    onClose();
  }

  return (
    <Dialog title="Add papers" onClose={onClose} wide>
      {"file" in addition ? (
        <ImportPanel listId={open.list.id} file={addition.file} />
      ) : resolved ? (
        <LookupResults
          open={open}
          {...resolved}
          onBack={() => setResolved(null)}
          onAdded={finish}
        />
      ) : (
        <PasteForm
          text={draft.text}
          onType={draft.type}
          onImport={() => setAddition({ file: undefined })}
          onResolved={setResolved}
          onCancel={cancel}
        >
          {hasLeftOver && (
            <Notice>These lines were not added. Correct them, or close this to keep them.</Notice>
          )}
          <WaitingDrafts drafts={draft.waiting} onResume={draft.resume} />
        </PasteForm>
      )}
    </Dialog>
  );
}

interface PasteFormProps {
  text: string;
  onType(text: string): void;
  onImport(): void;
  onResolved(results: PasteResults): void;
  onCancel(): void;
  children: ComponentChildren;
}

function PasteForm({ text, onType, onImport, onResolved, onCancel, children }: PasteFormProps) {
  const client = useClient();
  const { run, busy, error } = useAction();
  const [done, setDone] = useState(0);
  const { references, ignored } = useMemo(() => splitReferences(text), [text]);
  const tooMany = references.length > MAX_REFERENCES;

  function find() {
    if (references.length === 0 || tooMany) return;
    setDone(0);
    run(async () => onResolved({ resolved: await resolve(client, references, setDone), ignored }));
  }

  return (
    <>
      <Field
        label="Links, ids, titles, citations or BibTeX"
        hint="One a line, or with blank lines between. A few words search the library."
      >
        <textarea
          rows={9}
          value={text}
          // A line typed during the lookup would be missing from its results.
          readOnly={busy}
          spellcheck={false}
          onInput={(event) => onType(event.currentTarget.value)}
          onKeyDown={({ key, ctrlKey, metaKey }) =>
            key === "Enter" && (ctrlKey || metaKey) && find()
          }
        />
      </Field>
      {!busy && children}
      {tooMany && (
        <Notice tone="warning">
          That is {count(references.length, "reference")}. Paste up to {MAX_REFERENCES} at a time,
          or import them as a file.
        </Notice>
      )}
      {references.length === 0 && ignored.length > 0 && (
        <Notice tone="warning">
          This has only BibTeX comments and macros, and names no paper.
        </Notice>
      )}
      {error && <Notice tone="error">{error}</Notice>}
      {busy && <progress aria-label="Looking them up" value={done} />}
      <div class="dialog-actions">
        <Button variant="quiet" icon="upload" onClick={onImport}>
          Import a file
        </Button>
        <span class="grow" />
        <Button onClick={onCancel}>Cancel</Button>
        <Button variant="primary" disabled={references.length === 0 || tooMany} onClick={find}>
          {references.length > 1 ? `Find ${count(references.length, "paper")}` : "Find the paper"}
        </Button>
      </div>
    </>
  );
}
