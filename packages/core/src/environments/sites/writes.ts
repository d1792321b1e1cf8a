import { z } from "zod";
import type { Action } from "../../gui/index.ts";
import { webUrl } from "./site.ts";
import { plainPath, withWebScheme } from "./url-spelling.ts";

const LONGEST_TEXT = 4_000;
const readingMethods = new Set(["GET", "HEAD", "OPTIONS"]);
const SIGN_OUT = /^(log|sign)[-_]?(out|off)(\.(php|aspx?|jsp|do|action|html?))?$/i;
/** As in WordPress's `wp-login.php?action=logout`. */
const commandParameters = ["action", "do", "mode"];
const heartbeats = [
  /^(p[io]ng|heartbeat|\n)$/i,
  // Vite, graphql-ws, Pusher and many apps' own.
  /^\{"(type|event|action|op)": ?"((pusher:)?p[io]ng|heartbeat)"(,"(data|payload)":\{\})?\}$/i,
  /^\[null,"\d+","phoenix","heartbeat",\{\}\]$/,
];
const SIGNALR_PING = '{"type":6}\u001e';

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

/** Whether an action may send no write. It is asked with the very object that was given to `step`. */
export type Veto = (action: Action) => boolean;

export interface VetoedWrites {
  action: Action;
  writes: HeldWrite[];
}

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

/** Many sites end a session on a mere GET of such an address. */
export function isSignOutUrl(address: string): boolean {
  const url = webUrl(address);
  if (!url) return false;
  const commands = commandParameters.flatMap((name) => url.searchParams.getAll(name));
  return [...plainPath(url).split("/"), ...commands].some((word) => SIGN_OUT.test(word));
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

/** A message that only keeps its socket alive. Held, it would close the socket. */
export function isHeartbeat(url: string, message: string): boolean {
  // Socket.IO's.
  if (/[?&]EIO=\d/.test(url)) return ["2", "3", "2probe", "5"].includes(message);
  return message === SIGNALR_PING || heartbeats.some((pattern) => pattern.test(message));
}

/** A page's text as a write keeps it: short, and without what PostgreSQL refuses. */
export function excerptOf(text: string): string {
  const start = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
  return start.replaceAll("\0", "\uFFFD").toWellFormed();
}

/** The first few in one line, for a message. */
export function describeWrites(writes: readonly HeldWrite[]): string {
  return writes.slice(0, 3).map(describeWrite).join("; ");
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
