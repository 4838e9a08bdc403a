const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** 100 random bits. Browsers withhold crypto.randomUUID from plain http pages. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}
