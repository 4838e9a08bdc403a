import { useState } from "preact/hooks";
import type { EntryView } from "../../shared/model/client";
import { Dialog, Field, formatDate, useClient } from "../../shared/ui/base";
import { UntoldMentions } from "../../shared/ui/notes/UntoldMentions";
import { useTextDraft } from "../../shared/ui/notes/useDraft";
import { WaitingDrafts } from "../../shared/ui/notes/WaitingDrafts";
import { PaperTitle } from "../../shared/ui/paper/PaperTitle";
import { Form } from "../forms/Form";
import type { OpenList } from "./useList";

interface EntryDialogProps {
  open: OpenList;
  entry: EntryView;
  onClose(): void;
}

export function EntryDialog({ open, entry, onClose }: EntryDialogProps) {
  const client = useClient();
  // Only what differs from this is sent, so that a teammate's change to another field survives.
  const [base] = useState(entry);
  const remark = useTextDraft(`remark:${entry.list_id}:${entry.paper_id}`, base.remark);
  const presenters = open.members.filter(({ id, active }) => active || id === base.presenter_id);
  const adder = open.members.find(({ id }) => id === base.added_by)?.name;

  async function save(values: Record<"presenter" | "date", string>) {
    const presenter_id = open.team ? values.presenter || null : base.presenter_id;
    const date = values.date || null;
    const edits = {
      ...(remark.text !== remark.base && { remark: remark.text, base_remark: remark.base }),
      ...(presenter_id !== base.presenter_id && { presenter_id }),
      ...(date !== base.date && { date }),
    };
    const args = { list_id: base.list_id, paper_id: base.paper_id, ...edits };
    if (Object.keys(edits).length > 0) await client.mutate([{ name: "entry.edit", args }]);
    remark.close();
    onClose();
  }

  function cancel() {
    remark.discard();
    onClose();
  }

  return (
    <Dialog title="Remark, presenter and date" onClose={onClose}>
      <div>
        <p class="paper-link">
          <PaperTitle paper={base.paper} />
        </p>
        <p class="muted small">
          Added {adder && `by ${adder} `}on {formatDate(base.created_at)}
        </p>
      </div>
      <Form action="Save" onSubmit={save} onCancel={cancel}>
        <Field label="Remark">
          <textarea
            name="remark"
            rows={3}
            maxLength={20_000}
            placeholder="Why is it on the list?"
            value={remark.text}
            onInput={({ currentTarget }) => remark.type(currentTarget.value)}
            onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
              key === "Enter" && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
            }
          />
        </Field>
        <WaitingDrafts drafts={remark.waiting} onResume={remark.resume} />
        <UntoldMentions text={remark.text} />
        <div class="entry-fields">
          {open.team && (
            <Field label="Presenter">
              <select name="presenter">
                <option value="">Nobody yet</option>
                {presenters.map(({ id, name }) => (
                  <option key={id} value={id} selected={id === base.presenter_id}>
                    {name}
                  </option>
                ))}
              </select>
            </Field>
          )}
          <Field label="Date">
            <input
              name="date"
              type="date"
              min="1900-01-01"
              max="2999-12-31"
              defaultValue={base.date ?? ""}
            />
          </Field>
        </div>
      </Form>
    </Dialog>
  );
}
