import { type Repairs, Unreadable } from "../dialect.ts";
import { type JsonObject, parseJson } from "./json.ts";

const PARAMETER = /\s*<parameter=(\w+)>\n?(.*?)\n?<\/parameter>/gsy;

/** Values carry no type, so only a list of keys is read as JSON. Text stays as it was written. */
function valueIn(name: string, written: string, repairs: Repairs): unknown {
  if (name === "text") return written;
  const value = written.trim();
  return name === "keys" && /^\[.+\]$/s.test(value) ? parseJson(value, repairs) : value;
}

/** The arguments of each `<function=NAME>`, as Qwen3.5 writes a tool call. */
export function findXmlCalls(text: string, repairs: Repairs): JsonObject[] {
  const [, ...bodies] = text.split(/<function=[\w.-]+>/);
  return bodies.map((body, position) => {
    const parameters = [...body.matchAll(PARAMETER)];
    const rest = body.slice(parameters.map(([whole]) => whole).join("").length).trim();
    // Only the first call is taken, so only it must be whole.
    if (position === 0 && !/^<\/(function|tool_call)>/.test(rest))
      throw new Unreadable("The call is malformed or cut off.");
    return Object.fromEntries(
      parameters.map(([, name = "", written = ""]) => [name, valueIn(name, written, repairs)]),
    );
  });
}

export function writeXmlCall(name: string, fields: JsonObject): string {
  const parameters = Object.entries(fields).flatMap(([key, value]) => {
    const written = typeof value === "string" ? value : JSON.stringify(value);
    return value === undefined ? [] : `<parameter=${key}>\n${written}\n</parameter>\n`;
  });
  return `<function=${name}>\n${parameters.join("")}</function>`;
}
