/** Patterns for names and years, as citations and reference lists write them. All need the u flag. */

/** A PDF's text has accents as characters of their own, and breaks words at a line's end. */
const LETTERS = String.raw`(?:[\p{L}\p{M}'’¨´\x60˜¸˘˙˚˝]|[-‐](?:\s(?=\p{L}))?)`;
const PARTICLE = "(?:v[ao]n|de[lnr]?|d[aiu]|d[ao]s|l[ae]|te[nr]|el|al|bin|della|op|zu)";
/** A company may be named after its domain. */
const DOMAIN = String.raw`(?:\.(?:ai|io|com|org)\b)?`;
export const WORD = String.raw`(?:${PARTICLE}\s+){0,2}(?:[dl]['’]|[ae]l-)?\p{Lu}${LETTERS}{1,40}${DOMAIN}`;
export const ET_AL = String.raw`(?:et\.?\s*al\b\.?|and\s+(?:\d+\s+)?(?:others|colleagues))`;
export const YEAR = String.raw`(?:1[6-9]|20)\d\d[a-z]?(?![\p{L}\d])`;

const PLAIN = new Map(Object.entries({ ı: "i", ł: "l", ø: "o", đ: "d", ß: "ss", æ: "ae" }));

/** Lower-case words without accents or punctuation. */
export function nameWords(name: string): string[] {
  return name
    .replace(/[-‐]\s|['’]s$|[¨´`˜¸˘˙˚˝ˆˇ]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[ıłøđßæ]/g, (letter) => PLAIN.get(letter) as string)
    .split(/[\s.]+/)
    .map((word) => word.replace(/\P{L}/gu, ""))
    .filter(Boolean);
}

/** "[ABC+ 20]" and "ABC+20" are one label, and so are "[2]" and "2.". */
export const plainLabel = (label: string) => label.replace(/[\s[\]().]/g, "");
