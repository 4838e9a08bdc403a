const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** 100 random bits. Browsers withhold crypto.randomUUID from plain http pages. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

/** An id that every copy of a device derives alike from another random one. */
export function derivedId(id: string, purpose: string): string {
  return Array.from(id, (letter, at) => {
    const shift = purpose.charCodeAt(at % purpose.length) + at;
    return ALPHABET[(ALPHABET.indexOf(letter) + shift) % ALPHABET.length];
  }).join("");
}
