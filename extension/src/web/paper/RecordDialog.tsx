import type { PaperInSpace } from "../../shared/model/client";
import { draftOf } from "../../shared/model/drafts";
import type { UndoableChange } from "../../shared/model/mutations";
import { withEdit } from "../../shared/model/record-edits";
import type { Paper } from "../../shared/model/rows";
import { Dialog, Field, useQuery, useUndoable } from "../../shared/ui/base";
import { useDraft } from "../../shared/ui/notes/useDraft";
import { WaitingDrafts } from "../../shared/ui/notes/WaitingDrafts";
import { paperLabel } from "../../shared/ui/paper/label";
import { Form } from "../forms/Form";
import {
  DATE_FIELDS,
  editFrom,
  FIELDS,
  fieldsFor,
  labelOf,
  NAME_FIELDS,
  problemWith,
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
  "citation-key": "If it is empty, Postil makes one.",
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

export function RecordDialog({ audiences, defaultSpaceId = "", onClose }: Props) {
  const undoable = useUndoable();
  const saved = useQuery("saved") ?? [];
  const me = audiences[0] as Audience;
  const form = useDraft([`record:${me.paper.id}`]);
  const typed = form.draft?.fields ?? {};
  const spaceId = form.draft?.space_id ?? defaultSpaceId;
  const audience = audiences.find((one) => one.spaceId === spaceId) ?? me;
  const { paper, baseline } = audience;
  const text = (field: string) => typed[field] ?? textOf(paper, field);
  const kind = text("type") || "document";
  const filled = FIELDS.filter(
    (one) => one in typed || textOf(paper, one) || textOf(baseline, one),
  );
  const fields = fieldsFor(kind, filled);

  function keep(fields: Record<string, string>, space_id = audience.spaceId) {
    const lines = Object.entries(fields).map(([name, value]) => `${labelOf(name, kind)}: ${value}`);
    form.open(draftOf({}));
    form.edit({ fields, space_id, body: lines.join("\n"), paper });
  }
  const type = (field: string, value: string) => keep({ ...typed, [field]: value });

  function problemIn(field: string): string {
    const value = text(field).trim();
    if (value === textOf(paper, field) || value === textOf(baseline, field)) return "";
    const hasKey = ({ id, citation_key }: Paper) =>
      id !== paper.id && citation_key?.toLowerCase() === value.toLowerCase();
    const other = field === "citation-key" && saved.find((one) => hasKey(one.paper));
    return other ? `“${paperLabel(other.paper)}” has this key.` : problemWith(field, value);
  }

  async function save() {
    const { changes, restore } = editFrom(typed, paper, baseline);
    const changed = [...Object.keys(changes), ...restore];
    const edit = (space_id: string, args: object): UndoableChange => ({
      name: "paper.edit",
      args: { paper_id: paper.id, space_id, ...args },
    });
    const edits = [edit(audience.spaceId, { changes, restore })];
    // The editor's own earlier edit would hide from them what they have just told the team.
    const hiding = changed.filter((field) => audience !== me && field in (me.own?.edit ?? {}));
    if (hiding.length > 0) edits.push(edit(me.spaceId, { restore: hiding }));
    const said = `Changed for ${audience === me ? "you" : audience.name}`;
    if (changed.length > 0 && !(await undoable(said, edits, [paper]))) return;
    form.close();
    onClose();
  }

  function cancel() {
    form.discard();
    onClose();
  }

  return (
    <Dialog title="Edit the record" wide onClose={onClose}>
      <Form action="Save" onSubmit={save} onCancel={cancel}>
        <WaitingDrafts drafts={form.waiting} onResume={form.resume} />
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
              onChange={(event) => keep(typed, event.currentTarget.value)}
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
              problem={problemIn(field)}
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
  problem: string;
  onInput(value: string): void;
}

function RecordField({ field, label, value, original, problem, onInput }: FieldProps) {
  const isNames = NAME_FIELDS.includes(field);
  const control = {
    value,
    // The browser then stops Save, and takes the person to the field.
    ref: (input: HTMLInputElement | HTMLTextAreaElement | null) =>
      input?.setCustomValidity(problem),
    onInput: (event: Event) => onInput((event.currentTarget as HTMLInputElement).value),
    "data-autofocus": field === "title" || undefined,
  };
  return (
    <div class={isNames || WIDE.includes(field) ? "record-field wide" : "record-field"}>
      <Field label={label} hint={problem || HINTS[field]}>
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
