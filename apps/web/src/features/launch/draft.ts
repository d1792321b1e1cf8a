import { isFields, messageOf, readYaml, writeYaml } from "@tandem/core/common";

/** An experiment as it is being written. It holds only what differs from the defaults. */
export type LaunchSettings = Record<string, unknown>;

/** The address names its draft under this key, so that Back and a reload find it in the tab's storage. */
export const DRAFT_KEY = "draft";

export function valueAt(draft: LaunchSettings, path: readonly string[]): unknown {
  return path.reduce<unknown>((node, key) => (isFields(node) ? node[key] : undefined), draft);
}

/** `undefined` removes the setting, and any group that this leaves empty. */
export function withValue(
  draft: LaunchSettings,
  [key = "", ...rest]: readonly string[],
  value: unknown,
): LaunchSettings {
  const { [key]: old, ...others } = draft;
  const next = rest.length === 0 ? value : withValue(isFields(old) ? old : {}, rest, value);
  const empty = next === undefined || (isFields(next) && Object.keys(next).length === 0);
  return empty ? others : { ...draft, [key]: next };
}

export function toText(value: unknown): string {
  if (Array.isArray(value) && value.length === 1 && typeof value[0] === "number")
    return `[${value}]`;
  if (Array.isArray(value)) return value.map(toText).join(", ");
  return isFields(value) ? JSON.stringify(value) : String(value ?? "");
}

/** What is not a number, or has a leading zero, stays text, for the lab to refuse by name. */
export function fromText(
  text: string,
  { numeric, list }: { numeric: boolean; list: boolean },
): unknown {
  if (text.trim() === "") return undefined;
  const read = (item: string): unknown =>
    numeric && Number.isFinite(Number(item)) && !/^\s*0\d/.test(item) ? Number(item) : item.trim();
  // The lab refuses a lone number that could be a count, and says to write it in brackets.
  if (!list || (numeric && /^\d+$/.test(text.trim()))) return read(text);
  return text
    .split(numeric ? /[\s,[\]]+/ : ",")
    .filter((item) => item.trim())
    .map(read);
}

export function pairsToText(value: unknown): string {
  if (!isFields(value)) return toText(value);
  return Object.entries(value)
    .map(([name, text]) => `${name}=${toText(text)}`)
    .join(", ");
}

/** Reads `site=shop, app=maps`. Anything else stays text, for the lab to refuse by name. */
export function pairsFromText(text: string): unknown {
  if (text.trim() === "") return undefined;
  if (!text.includes("=")) return text;
  const pairs = text.replace(/,\s*$/, "").split(/,(?=[^,=]*=)/);
  return Object.fromEntries(
    pairs.map((pair) => {
      const [name = "", ...rest] = pair.split("=");
      return [name.trim(), rest.join("=").trim()];
    }),
  );
}

/** `inline` keeps it on one line. */
export function toYaml(value: unknown, inline = false): string {
  if (value === undefined) return "";
  return writeYaml(value, inline ? "flow" : "block").trimEnd();
}

export function fromYaml(text: string): { value: unknown } | { error: string } {
  try {
    return { value: readYaml(text) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

export function draftFromYaml(text: string): { draft: LaunchSettings } | { error: string } {
  const reading = fromYaml(text);
  if ("error" in reading) return reading;
  const { value } = reading;
  return isFields(value)
    ? { draft: value }
    : { error: "Write settings as `name: value`, one a line." };
}
