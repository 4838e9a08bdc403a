import "./paper.css";

export function SemanticMatchLabel() {
  return (
    <span
      class="semantic-match"
      title="It is about this, though the words alone would have missed it."
    >
      Found by meaning
    </span>
  );
}
