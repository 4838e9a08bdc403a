/** What TeX's commands print, as far as matching cares. */

const GREEK_NAMES =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho " +
  "varsigma sigma tau upsilon phi chi psi omega";
const ALPHA = 0x3b1;

/** Signs that carry meaning. Any other is ignored, both as a command and as a character. */
const SIGNS: Record<string, string> = {
  "×": "times",
  "≤": "le leq",
  "≥": "ge geq",
  "<": "lt",
  ">": "gt",
  "=": "ne neq", // Unicode takes "≠" apart into "=" and a stroke.
  "≪": "ll",
  "≫": "gg",
  "∼": "sim",
  "≈": "approx",
  "±": "pm",
  "∞": "infty",
  "∈": "in notin",
  "∑": "sum",
  "∏": "prod",
  "∫": "int",
  "∇": "nabla",
  "∂": "partial",
  "→": "to rightarrow",
  "+": "",
};

const FUNCTIONS =
  "arg cos cosh deg det dim exp gcd inf ker lg lim liminf limsup ln log max min mod Pr " +
  "sin sinh sup tan tanh";

const PRINTED = new Map<string, string>([
  ...GREEK_NAMES.split(" ").flatMap((name, index): [string, string][] => {
    const letter = String.fromCharCode(ALPHA + index);
    return [
      [name, letter],
      [`var${name}`, letter],
    ];
  }),
  ...Object.entries(SIGNS).flatMap(([sign, names]) =>
    names.split(" ").map((name): [string, string] => [name, sign]),
  ),
  ...FUNCTIONS.split(" ").map((name): [string, string] => [name.toLowerCase(), name]),
  ["ell", "l"],
  ["bmod", "mod"],
  ["pmod", "mod"],
]);

export function isSign(character: string): boolean {
  return character in SIGNS;
}

/** Fonts, spacing, accents and unknown commands print nothing. */
export function printedBy(command: string): string {
  return PRINTED.get(command.toLowerCase()) ?? "";
}

const ARGUMENT = String.raw`\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+|[^{\s])`;
const RAISED_THEN_LOWERED = new RegExp(String.raw`(\^${ARGUMENT})\s*(_${ARGUMENT})`, "g");

/** `x^2_i` and `x_i^2` are one formula, and MathML knows only the second order. */
export function subscriptsFirst(tex: string): string {
  return tex.replace(RAISED_THEN_LOWERED, "$2 $1");
}
