const SCHEME = /^[a-z][a-z0-9+.-]*:\/\//i;

function parse(typed: string, scheme: string): URL | null {
  const text = typed.trim();
  const link = SCHEME.test(text) ? text : `${scheme}://${text}`;
  if (/\s/.test(text) || !URL.canParse(link)) return null;
  const url = new URL(link);
  return /^https?:$/.test(url.protocol) ? url : null;
}

/** The origins that a typed or pasted server address may mean, the safest first. */
export function serverCandidates(typed: string): string[] {
  const origins = ["https", "http"].flatMap((scheme) => parse(typed, scheme)?.origin ?? []);
  if (origins.length === 0) {
    throw new Error("That is not a web address. Enter the one at which you open Postil.");
  }
  return [...new Set(origins)];
}

/** The host of a web page or of a typed site, or null for anything else. */
export function hostOf(link: string | undefined): string | null {
  const host = link && parse(link, "https")?.hostname;
  return host && /^[\w.-]+$/.test(host) ? host : null;
}

export const looksLikePdf = (url: string) => /\.pdf($|[?#])|\/pdf[/?]/i.test(url);

export const patternFor = (host: string) => `*://${host}/*`;

/** A site with its subdomains, as a switch names it: "*.icml.cc" becomes "icml.cc". */
export const siteOfPattern = (pattern: string) => pattern.replace(/^\*:\/\/(\*\.)?|\/.*$/g, "");

export const isOnSite = (host: string, site: string) => host === site || host.endsWith(`.${site}`);
