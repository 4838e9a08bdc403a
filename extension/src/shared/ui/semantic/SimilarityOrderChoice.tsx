import { Field } from "../base/Field";
import { useQuery } from "../base/hooks";
import { SemanticNotice, useSemanticStatus } from "./SemanticNotice";

const LIBRARY = "library";

/** An order of papers: those most like a list, or the library, as it was at one moment. */
export type SimilarityOrder = { to: string; as_of: string };

interface Props {
  value: SimilarityOrder | undefined;
  onChange(value: SimilarityOrder | undefined): void;
}

export function SimilarityOrderChoice({ value, onChange }: Props) {
  const status = useSemanticStatus();
  const lists = useQuery("lists")?.filter(({ size }) => size > 0) ?? [];
  const saved = useQuery("saved") ?? [];
  return (
    <>
      <Field label="Order">
        <select
          value={value?.to ?? ""}
          disabled={status?.state !== "on"}
          onChange={({ currentTarget: { value: to } }) =>
            onChange(to ? { to, as_of: new Date().toISOString() } : undefined)
          }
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

export function SimilarityOrderName({ likeness }: { likeness: SimilarityOrder | undefined }) {
  const list = useQuery("list", likeness?.to ?? "");
  if (!likeness) return null;
  return <>, most like {likeness.to === LIBRARY ? "my library" : (list?.name ?? "a list")} first</>;
}
