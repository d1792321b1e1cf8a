import { z } from "zod";
import { range } from "../common/index.ts";

const PLACEHOLDER = /\{\{([\w-]+)\}\}/g;
/** A shorter value would be found all over a page, and show by where it was hidden. */
const SHORTEST = 3;
/** What a page may put between the characters of a value, as in a card's number. */
const SEPARATORS = /[\s-]+/g;

export const isMaskable = (value: string): boolean =>
  value.replace(SEPARATORS, "").length >= SHORTEST;

export const secretsSchema = z
  .record(
    z.string().regex(/^[\w-]{1,64}$/, "a secret's name has only letters, digits, _ and -"),
    z.string().max(1_000).refine(isMaskable, `must have at least ${SHORTEST} characters`),
  )
  .refine((values) => Object.keys(values).length <= 20, "holds more than 20 secrets");
export type SecretValues = z.infer<typeof secretsSchema>;

export function secretNamesIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []);
}

const literally = (text: string): string => text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&");

/** A value as a page, a URL, a script or a header may show it. */
function patternOf(value: string): string {
  const whole = value.toWellFormed();
  const encodings = [
    encodeURIComponent(whole),
    new URLSearchParams({ v: whole }).toString().slice(2),
    JSON.stringify(whole).slice(1, -1),
    btoa(String.fromCharCode(...new TextEncoder().encode(whole))).replace(/=+$/, ""),
  ];
  // Between them, the parts of a URL leave different characters unescaped.
  const spelled = [...whole.replace(SEPARATORS, "")].map(
    (each) => `(?:${literally(each)}|${percentEncoded(each)})`,
  );
  return [spelled.join(String.raw`(?:[\s-]|%20){0,8}`), ...encodings.map(literally)].join("|");
}

function percentEncoded(character: string): string {
  const bytes = [...new TextEncoder().encode(character)];
  return bytes.map((byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
}

/** A task's secrets. Everything outside the browser knows each only as `{{name}}`. */
export class Secrets {
  private readonly values: Map<string, string>;
  private readonly pattern: RegExp;

  constructor(values: SecretValues) {
    // The longest first, since one value may hold another.
    this.values = new Map(Object.entries(values).sort(([, a], [, b]) => b.length - a.length));
    const placeholders = [...this.values.keys()].map((name) => literally(`{{${name}}}`));
    const groups = [...this.values.values()].map((value) => `(${patternOf(value)})`);
    this.pattern = new RegExp([...placeholders, ...groups].join("|"), "giu");
  }

  get isEmpty(): boolean {
    return this.values.size === 0;
  }

  fill(text: string): string {
    return text.replace(PLACEHOLDER, (whole, name: string) => this.values.get(name) ?? whole);
  }

  /** For a text that may have been cut short at either end, in the middle of a value. */
  maskExcerpt(excerpt: string): string {
    let text = this.mask(excerpt);
    for (const [name, value] of this.values) {
      const placeholder = `{{${name}}}`;
      if (value.includes(text)) return placeholder;
      const lengths = range(Math.max(0, value.length - SHORTEST), SHORTEST + 1).reverse();
      const tail = lengths.find((length) => text.startsWith(value.slice(-length)));
      if (tail) text = placeholder + text.slice(tail);
      const head = lengths.find((length) => text.endsWith(value.slice(0, length)));
      if (head) text = text.slice(0, -head) + placeholder;
    }
    return text;
  }

  mask(text: string): string {
    if (this.isEmpty) return text;
    const names = [...this.values.keys()];
    return text.replace(this.pattern, (whole, ...groups: unknown[]) => {
      const name = names.find((_, index) => groups[index] !== undefined);
      return name === undefined ? whole : `{{${name}}}`;
    });
  }
}
