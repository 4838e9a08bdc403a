import "./meaning.css";

export function ByMeaning() {
  return (
    <span class="by-meaning" title="It is about this, though it does not use these words.">
      Found by meaning
    </span>
  );
}
