import type { HeldWrite, SignIn } from "../environments/index.ts";
import { type Secrets, secretNamesIn } from "./secrets.ts";

/** Escapes nest, as when a form's field holds JSON that holds a URL. */
const MOST_LAYERS = 3;
const BASE64_RUN = /[\w+/-]{8,}={0,2}/g;
/** The browser ends a text that it cut with this, perhaps in the middle of an escape. */
const CUT_END = /(?:(?:%[\da-f]{0,2}){1,4}|\\(?:u[\da-f]{0,4})?|&#?\w{0,6})?…$/i;
/** Long enough to be a key, and not a word or a setting. */
const TOKEN = /[\w.~+/=%-]{16,}/g;
/** A field's name, and then its value: in a form, in JSON, and in a form of several parts. */
const passwordFields = [
  /(passw(?:or)?d[\w%-]*=)([^&]+)/gi,
  /(passw(?:or)?d[\w-]*"\s*:\s*")((?:[^"\\]|\\.)+)/gi,
  /(passw(?:or)?d[\w\]-]*"\r\n\r\n)(.+)/gi,
];

const escapes: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };
const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const utf8 = (bytes: number[]): string => new TextDecoder().decode(Uint8Array.from(bytes));
const hex = (digits: string): number => Number.parseInt(digits, 16);

const fromPercent = (text: string): string =>
  text.replace(/(?:%[\da-f]{2})+/gi, (run) => utf8(run.split("%").slice(1).map(hex)));

const fromForm = (text: string): string => fromPercent(text.replaceAll("+", " "));

const fromJson = (text: string): string =>
  text.replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (_, code: string | undefined, sign: string) =>
    code ? String.fromCharCode(hex(code)) : (escapes[sign] ?? sign),
  );

const fromXml = (text: string): string =>
  text
    .replace(/&#(x[\da-f]{1,5}|\d{1,6});/gi, (_, code: string) =>
      String.fromCodePoint(Number(`0${code}`)),
    )
    .replace(/&(amp|lt|gt|quot|apos);/g, (whole, name: string) => entities[name] ?? whole);

/** A run may begin with letters that are not part of it, so it is read from each alignment. */
function readingsOfBase64(run: string): string[] {
  const digits = run.replaceAll("-", "+").replaceAll("_", "/").replaceAll("=", "");
  return [0, 1, 2, 3].map((skipped) => {
    const rest = digits.slice(skipped);
    const whole = rest.length % 4 === 1 ? rest.slice(0, -1) : rest;
    return utf8([...atob(whole)].map((byte) => byte.charCodeAt(0)));
  });
}

/** Where a secret is found only under an encoding, the text is given with that encoding undone. */
function maskLayers(text: string, mask: (text: string) => string, layers: number): string {
  let masked = mask(text);
  if (layers === 0) return masked;
  const uncovered = (decoded: string): string | undefined => {
    const found = maskLayers(decoded, mask, layers - 1);
    return found === decoded ? undefined : found;
  };
  for (const decode of [fromPercent, fromForm, fromJson, fromXml]) {
    const decoded = decode(masked);
    if (decoded !== masked) masked = uncovered(decoded) ?? masked;
  }
  return masked.replace(BASE64_RUN, (run) => {
    const found = readingsOfBase64(run).flatMap((reading) => uncovered(reading) ?? []);
    const names = new Set(found.flatMap(secretNamesIn));
    return names.size > 0 ? [...names].map((name) => `{{${name}}}`).join("") : run;
  });
}

function maskSecrets(text: string, secrets: readonly Secrets[]): string {
  const lists = secrets.filter(({ isEmpty }) => !isEmpty);
  if (lists.length === 0) return text;
  const mask = (layer: string): string =>
    lists.reduce((masked, each) => {
      if (!masked.endsWith("…")) return each.mask(masked);
      const start = masked.replace(CUT_END, "");
      const found = start && each.maskExcerpt(start);
      return found === start ? each.mask(masked) : `${found}…`;
    }, layer);
  return maskLayers(text, mask, MOST_LAYERS);
}

/** A page may have filled one in itself. One that is a secret is shown by that secret's name. */
function maskPasswordFields(text: string, secrets: readonly Secrets[]): string {
  const shown = (_: string, field: string, value: string): string =>
    field + (/^\{\{[\w-]+\}\}$/.exec(maskSecrets(value, secrets))?.[0] ?? "{{hidden}}");
  return passwordFields.reduce((masked, pattern) => masked.replace(pattern, shown), text);
}

/** Pages copy keys from their cookies and storage into what they send. */
function maskSignIn(text: string, { cookies, origins }: SignIn): string {
  return [...cookies, ...origins.flatMap(({ localStorage }) => localStorage)]
    .flatMap(({ value }) => value.match(TOKEN) ?? [])
    .flatMap((token) => [token, encodeURIComponent(token), fromPercent(token)])
    .reduce((masked, token) => masked.replaceAll(token, "{{sign-in}}"), text);
}

/** A write as members may see it: without a task's secrets, passwords, or the keys of its site's sign-in. */
export function redactWrite(
  write: HeldWrite,
  secrets: readonly Secrets[],
  signIn?: SignIn,
): HeldWrite {
  const redact = (text: string): string =>
    maskSecrets(maskPasswordFields(signIn ? maskSignIn(text, signIn) : text, secrets), secrets);
  const url = redact(write.url);
  return write.kind === "confirm"
    ? { ...write, url, message: redact(write.message) }
    : { ...write, url, body: redact(write.body) };
}

/**
 * A page may send a secret key by key, and no search could find such parts. So of a redacted write
 * that followed the typing of `text`, only the path is shown unless it has each secret whole.
 */
export function withoutHalfTyped(write: HeldWrite, text: string): HeldWrite {
  if (write.kind === "confirm") return write;
  const whole = secretNamesIn(`${write.url} ${write.body}`);
  if (secretNamesIn(text).every((name) => whole.includes(name))) return write;
  const url = write.url.replace(/\?.*/s, "?{{hidden}}");
  return { ...write, url, body: write.body && "{{hidden}}" };
}
