/** Undoes percent escapes twice, as a proxy and then its server may. */
export function unescaped(text: string): string {
  return unescapedOnce(unescapedOnce(text));
}

/** Unlike `decodeURIComponent`, it takes a lone % and bytes that are not UTF-8. */
function unescapedOnce(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) => {
    const bytes = escapes.slice(1).split("%");
    return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 16)));
  });
}

/** The path as servers take it: no escapes, dot segments, doubled slashes or `;` parameters. */
export function plainPath({ pathname }: URL): string {
  const segments: string[] = [];
  const parts = unescaped(pathname).split(/[/\\]/);
  for (const segment of parts.map((part) => part.replace(/;.*/s, ""))) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return `/${[...segments, ...(parts.at(-1) === "" ? [""] : [])].join("/")}`;
}

/** A socket's address belongs to the origin that has `http` for its `ws`. */
export function withWebScheme(url: string): string {
  return url.replace(/^ws(s?):/i, "http$1:");
}
