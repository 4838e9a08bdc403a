const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const FORMATTING = /\\(?:math|text)[a-z]*|\\emph|\\["'`^~]/g;

/** Lower-case words without accents or markup. Each Chinese or Japanese character is one. */
export function words(text: string): string[] {
  const folded = text
    .replace(FORMATTING, "")
    .normalize("NFKD")
    .replace(/[\p{M}{}]/gu, "");
  return (
    folded
      .toLowerCase()
      .replace(UNSPACED, " $& ")
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}
