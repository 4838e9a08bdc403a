import { Field } from "../base/Field";
import { useQuery } from "../base/hooks";
import { SemanticNotice, useSemanticStatus } from "./SemanticNotice";

const LIBRARY = "library";

interface Props {
  /** The id of the list that papers should be like, or "library". */
  value: string | undefined;
  onChange(value: string): void;
}

export function SimilarityOrderChoice({ value, onChange }: Props) {
  const status = useSemanticStatus();
  const lists = useQuery("lists")?.filter(({ size }) => size > 0) ?? [];
  const saved = useQuery("saved") ?? [];
  return (
    <>
      <Field label="Order">
        <select
          value={value ?? ""}
          disabled={status?.state !== "on"}
          onChange={({ currentTarget }) => onChange(currentTarget.value)}
        >
          <option value="">As search lists them</option>
          <option value={LIBRARY} disabled={saved.length === 0}>
            Most like my library first
          </option>
          {lists.map(({ id, name }) => (
            <option key={id} value={id}>
              Most like “{name}” first
            </option>
          ))}
        </select>
      </Field>
      <SemanticNotice status={status} />
    </>
  );
}

export function SimilarityOrderName({ to }: { to: string | undefined }) {
  const list = useQuery("list", to ?? "");
  if (!to) return null;
  return <>, most like {to === LIBRARY ? "my library" : (list?.name ?? "a list")} first</>;
}
