import { plainPath, unescaped, withWebScheme } from "./url-spelling.ts";

/** As a person reads it: in any case and spacing, without soft hyphens or zero-width characters. */
function folded(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

export function hasPhrase(text: string, phrases: readonly string[]): boolean {
  if (phrases.length === 0) return false;
  const read = folded(text);
  return phrases.some((phrase) => read.includes(folded(phrase)));
}

export function isPhrase(text: string, phrases: readonly string[]): boolean {
  return phrases.some((phrase) => folded(phrase) === folded(text));
}

/** In any of the spellings that a server may take for the same URL. */
export function urlHasPhrase(address: string, phrases: readonly string[]): boolean {
  if (phrases.length === 0) return false;
  const spellings = [address, address.replaceAll("+", " ")].map(unescaped);
  const url = URL.parse(withWebScheme(address));
  if (url) spellings.push(`${url.origin}${plainPath(url)}${unescaped(url.search)}`);
  const wanted = phrases.map(unescaped);
  return spellings.some((spelling) => hasPhrase(spelling, wanted));
}
