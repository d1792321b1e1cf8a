import { z } from "zod";
import { plainPath, withWebScheme } from "./matching/index.ts";
import { webUrl } from "./site.ts";

const LONGEST_TEXT = 4_000;
const HIDDEN = "(hidden)";
const readingMethods = new Set(["GET", "HEAD", "OPTIONS"]);

export const heldWriteSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("request"),
    method: z.string(),
    url: z.string(),
    body: z.string().describe("The start of its body, as text."),
  }),
  z.object({
    kind: z.literal("socket"),
    url: z.string(),
    body: z.string().describe("The start of the message, as text."),
  }),
  z.object({
    kind: z.literal("confirm"),
    url: z.string().describe("The page that asks."),
    message: z.string(),
  }),
]);
/** Something that would change a site's data, and has not been sent. */
export type HeldWrite = z.infer<typeof heldWriteSchema>;

export const readOnlyUrlsSchema = z
  .array(
    z
      .string()
      .trim()
      .max(500)
      .regex(
        /^(\/|(https?|wss?):\/\/[^/])[^\s\p{Cc}\p{Cs}#]*$/u,
        "must be a path such as /api/search, or a whole URL",
      )
      .refine(
        (entry) => webUrl(withWebScheme(entry), "http://site") !== undefined,
        "is not a valid URL",
      ),
  )
  .max(200)
  .describe(
    "Paths or URLs that only read, whatever the method. A * at the end stands for any rest of the path.",
  );

export function isReadingMethod(method: string): boolean {
  return readingMethods.has(method.toUpperCase());
}

/** An entry names a whole path, so that `/search` does not let `/delete?next=/search` through. */
export function isReadOnlyUrl(readOnlyUrls: readonly string[], address: string): boolean {
  const url = webUrl(withWebScheme(address));
  if (!url) return false;
  const path = plainPath(url);
  const bare = (text: string): string => text.replace(/\/$/, "");
  return readOnlyUrls.some((entry) => {
    const listed = webUrl(withWebScheme(entry), url.origin);
    if (listed?.origin !== url.origin) return false;
    const wanted = plainPath(listed);
    return (
      (wanted.endsWith("*") ? path.startsWith(wanted.slice(0, -1)) : bare(path) === bare(wanted)) &&
      [...listed.searchParams].every(([name, value]) => {
        const given = url.searchParams.getAll(name);
        return given.length > 0 && given.every((each) => each === value);
      })
    );
  });
}

/** The keep-alive messages of Socket.IO, Phoenix and SignalR. Held, they would close the socket. */
export function isHeartbeat(url: string, message: string): boolean {
  if (/[?&]EIO=\d/.test(url)) return ["2", "3", "2probe", "5"].includes(message);
  return (
    /^\[null,"\d+","phoenix","heartbeat",\{\}\]$/.test(message) || message === '{"type":6}\u001e'
  );
}

/** The start of a body, without the passwords of a form or of JSON: a page may have filled them in. */
export function bodyExcerptOf(body: string): string {
  return excerptOf(body)
    .replace(/(passw(?:or)?d[\w%-]*=)[^&]+/gi, `$1${HIDDEN}`)
    .replace(/(passw(?:or)?d[\w-]*"\s*:\s*")(?:[^"\\]|\\.)+/gi, `$1${HIDDEN}`)
    .replace(/(passw(?:or)?d[\w\]-]*"\r\n\r\n).+/gi, `$1${HIDDEN}`);
}

/** A page's text as a write keeps it: short, and without what PostgreSQL refuses. */
export function excerptOf(text: string): string {
  const start = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
  return start.replaceAll("\0", "\uFFFD").toWellFormed();
}

/** One line, for a message. */
export function describeWrite(write: HeldWrite): string {
  switch (write.kind) {
    case "request":
      return `${write.method} ${write.url}`;
    case "socket":
      return `a message to ${write.url}`;
    case "confirm":
      return `OK to ${JSON.stringify(write.message)}`;
  }
}
