import { useState } from "preact/hooks";
import type { PaperInSpace } from "../../shared/model/client";
import { withEdit } from "../../shared/model/record-edits";
import type { Paper } from "../../shared/model/rows";
import { Dialog, Field, toast, useClient } from "../../shared/ui/base";
import { Form } from "../forms/Form";
import {
  DATE_FIELDS,
  editFrom,
  FIELDS,
  fieldsFor,
  labelOf,
  NAME_FIELDS,
  TYPES,
  textOf,
} from "./record-fields";

/** Whom a record is changed for, and the paper as they see it. */
export interface Audience extends PaperInSpace {
  name: string;
  /** The paper without their own edit. */
  baseline: Paper;
  /** Their own row of it, if they hold it. */
  own?: Paper;
}

const WIDE = ["title", "container-title", "URL", "pdf_url", "abstract", "note"];
const HINTS: Record<string, string> = {
  author: "One on a line, as Family, Given. Put an organisation in {braces}.",
  issued: "2024, 2024-03-15 or “in press”",
};

export function audiencesOf(
  paper: Paper,
  rows: PaperInSpace[],
  accountId: string,
  teams: { id: string; name: string }[],
): Audience[] {
  const ofTeams = rows.filter(({ spaceId }) => spaceId !== accountId);
  const teamsEdit = Object.assign({}, ...ofTeams.toReversed().map((row) => row.paper.edit));
  const own =
    rows.find(({ spaceId }) => spaceId === accountId)?.paper ?? (rows[0] ? undefined : paper);
  return [
    { spaceId: accountId, name: "Only me", paper, own, baseline: withEdit(paper, teamsEdit) },
    ...ofTeams.flatMap((row) => {
      const name = teams.find(({ id }) => id === row.spaceId)?.name;
      return name ? { ...row, name, own: row.paper, baseline: withEdit(row.paper, {}) } : [];
    }),
  ];
}

interface Props {
  audiences: Audience[];
  defaultSpaceId?: string;
  onClose(): void;
}

export function RecordDialog({ audiences, defaultSpaceId, onClose }: Props) {
  const client = useClient();
  const [spaceId, setSpaceId] = useState(defaultSpaceId);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const audience = audiences.find((one) => one.spaceId === spaceId) ?? (audiences[0] as Audience);
  const { paper, baseline } = audience;
  const text = (field: string) => typed[field] ?? textOf(paper, field);
  const type = (field: string, value: string) => setTyped((old) => ({ ...old, [field]: value }));
  const kind = text("type") || "document";
  const filled = FIELDS.filter(
    (one) => one in typed || textOf(paper, one) || textOf(baseline, one),
  );
  const fields = fieldsFor(kind, filled);

  async function save() {
    const edit = editFrom(typed, paper, baseline);
    if (edit.restore.length + Object.keys(edit.changes).length > 0) {
      const args = { paper_id: paper.id, space_id: audience.spaceId, ...edit };
      await client.mutate([{ name: "paper.edit", args }], [paper]);
      toast(audience === audiences[0] ? "Changed for you" : `Changed for ${audience.name}`);
    }
    onClose();
  }

  return (
    <Dialog title="Edit the record" wide onClose={onClose}>
      <Form action="Save" onSubmit={save} onCancel={onClose}>
        <div class="record-fields">
          <Field label="Type">
            <select value={kind} onChange={(event) => type("type", event.currentTarget.value)}>
              {TYPES.map((one) => (
                <option key={one} value={one}>
                  {labelOf(one)}
                </option>
              ))}
            </select>
          </Field>
          <Field label="Change it for">
            <select
              value={audience.spaceId}
              onChange={(event) => setSpaceId(event.currentTarget.value)}
            >
              {audiences.map((one) => (
                <option key={one.spaceId} value={one.spaceId}>
                  {one.name}
                </option>
              ))}
            </select>
          </Field>
          {fields.map((field) => (
            <RecordField
              key={field}
              field={field}
              label={labelOf(field, kind)}
              value={text(field)}
              original={textOf(baseline, field)}
              onInput={(value) => type(field, value)}
            />
          ))}
          <Field label="Add a field">
            <select value="" onChange={(event) => type(event.currentTarget.value, "")}>
              <option value="">Choose…</option>
              {FIELDS.filter((one) => !fields.includes(one))
                .map((one) => ({ one, label: labelOf(one, kind) }))
                .sort((a, b) => a.label.localeCompare(b.label))
                .map(({ one, label }) => (
                  <option key={one} value={one}>
                    {label}
                  </option>
                ))}
            </select>
          </Field>
        </div>
      </Form>
    </Dialog>
  );
}

interface FieldProps {
  field: string;
  label: string;
  value: string;
  original: string;
  onInput(value: string): void;
}

function RecordField({ field, label, value, original, onInput }: FieldProps) {
  const isNames = NAME_FIELDS.includes(field);
  const control = {
    value,
    onInput: (event: Event) => onInput((event.currentTarget as HTMLInputElement).value),
    "data-autofocus": field === "title" || undefined,
  };
  return (
    <div class={isNames || WIDE.includes(field) ? "record-field wide" : "record-field"}>
      <Field label={label} hint={HINTS[field]}>
        {field === "abstract" ? (
          <textarea rows={5} maxLength={50_000} {...control} />
        ) : isNames ? (
          <textarea rows={Math.min(6, value.split("\n").length + 1)} {...control} />
        ) : (
          <input maxLength={DATE_FIELDS.includes(field) ? 100 : 2000} {...control} />
        )}
      </Field>
      {value.trim() !== original && (
        <button
          type="button"
          class="link-button small"
          aria-label={`Restore the original ${label}`}
          title={original || "It was empty"}
          onClick={() => onInput(original)}
        >
          Restore
        </button>
      )}
    </div>
  );
}
