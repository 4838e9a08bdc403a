import type { Paper } from "../../../shared/model/rows";
import { Dialog, Field, toast, useClient } from "../../../shared/ui/base";
import { Form } from "../../forms/Form";

const asText = (typed: string) => typed.trim() || null;
const asNumber = (typed: string) => (typed ? Number(typed) : null);
const asLines = (typed: string) => typed.split("\n").flatMap((line) => line.trim() || []);

const READERS = {
  title: asText,
  authors: asLines,
  abstract: asText,
  venue: asText,
  year: asNumber,
  url: asText,
  pdf_url: asText,
  identifiers: asLines,
};
type Name = keyof typeof READERS;

interface CorrectDialogProps {
  paper: Paper;
  onSaved(paper: Paper): void;
  onClose(): void;
}

export function CorrectDialog({ paper, onSaved, onClose }: CorrectDialogProps) {
  const client = useClient();
  const shown = (name: Name) => [paper[name] ?? ""].flat().join("\n");
  const field = (name: Name) => ({ name, defaultValue: shown(name) });

  async function save(values: Record<Name, string>) {
    const changes = (Object.keys(READERS) as Name[])
      .filter((name) => values[name] !== shown(name))
      .map((name) => [name, READERS[name](values[name])]);
    if (changes.length) {
      const path = `/admin/papers/${paper.id}`;
      onSaved(await client.request<Paper>("PATCH", path, Object.fromEntries(changes)));
      toast("Record corrected");
    }
    onClose();
  }

  return (
    <Dialog title="Correct the record" wide onClose={onClose}>
      <Form action="Save" onSubmit={save} onCancel={onClose}>
        <Field label="Title">
          <input {...field("title")} />
        </Field>
        <div class="field-pair">
          <Field label="Authors, one a line">
            <textarea rows={4} {...field("authors")} />
          </Field>
          <Field label="Identifiers, one a line">
            <textarea rows={4} {...field("identifiers")} />
          </Field>
        </div>
        <Field label="Abstract">
          <textarea rows={6} {...field("abstract")} />
        </Field>
        <div class="field-pair">
          <Field label="Venue">
            <input {...field("venue")} />
          </Field>
          <Field label="Year">
            <input type="number" {...field("year")} />
          </Field>
          <Field label="Page address">
            <input type="url" {...field("url")} />
          </Field>
          <Field label="PDF address">
            <input type="url" {...field("pdf_url")} />
          </Field>
        </div>
      </Form>
    </Dialog>
  );
}
