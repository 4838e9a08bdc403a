import "./paper.css";

/** What a search's reply says of its spelling. */
export interface Correction {
  corrected?: string | null;
  /** A query that insists on the typed spelling. */
  as_typed?: string | null;
}

interface Props {
  reply: Correction | undefined;
  onSearch(query: string): void;
  class: string;
}

export function CorrectionNotice({ reply, onSearch, ...rest }: Props) {
  if (!reply?.corrected) return null;
  const typed = reply.as_typed;
  return (
    <p class={`correction ${rest.class}`} role="status">
      Showing results for <strong>{reply.corrected}</strong>.{" "}
      {typed && (
        <button type="button" class="link-button" onClick={() => onSearch(typed)}>
          Search for {typed} instead
        </button>
      )}
    </p>
  );
}
