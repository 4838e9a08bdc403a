export function Wordmark() {
  return (
    <a class="wordmark" href="/">
      <img src="/icon.svg" alt="" width={22} height={22} />
      Postil
    </a>
  );
}
