import "./meaning.css";

export function ByMeaning() {
  return (
    <span class="by-meaning" title="It is about this, though the words alone would have missed it.">
      Found by meaning
    </span>
  );
}
