/** A string, with the colon that makes it a key, or a brace. */
const TOKEN = /("(?:[^"\\]|\\.)*")(\s*:)?|[{}]/gs;

export interface FoundObject {
  value: unknown;
  /** Whether it gives a field twice, of which `value` holds only the last. */
  repeatsField: boolean;
}

/**
 * The JSON objects in a model's answer, whatever prose or code fences surround them. A reasoning
 * model's thoughts are passed over. An object that is malformed, or never ends, is an error.
 */
export function findObjects(answer: string): FoundObject[] {
  const found: FoundObject[] = [];
  let rest = answer.replace(/^\s*<think>.*?(<\/think>|$)/s, "");
  for (let start = rest.search(/\{\s*"/); start >= 0; start = rest.search(/\{\s*"/)) {
    const { length, keys } = scanObject(rest.slice(start));
    found.push({
      value: parse(rest.slice(start, start + length)),
      repeatsField: new Set(keys).size < keys.length,
    });
    rest = rest.slice(start + length);
  }
  return found;
}

function scanObject(text: string): { length: number; keys: string[] } {
  const keys: string[] = [];
  let depth = 0;
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(TOKEN)) {
    if (key && colon && depth === 1) keys.push(key);
    if (token === "{") depth++;
    if (token === "}" && --depth === 0) return { length: index + 1, keys };
  }
  throw new Error("The answer's JSON is cut off.");
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error("The answer's JSON is malformed.", { cause });
  }
}
