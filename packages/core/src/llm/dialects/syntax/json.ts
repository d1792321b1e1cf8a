import { jsonrepair } from "jsonrepair";
import { type PointSyntax, type Repairs, Unreadable } from "../dialect.ts";
import { coordinates, findCoordinates } from "./numbers.ts";

export type JsonObject = Record<string, unknown>;

export const CLOSED_JSON = "closed cut-off JSON";

const OPENING = /\{\s*(["']|\w+\s*:)/;
const TOKEN = /"(?:[^"\\]|\\.)*("?)|'(?:[^'\\]|\\.)*('?)|[{}[\],]/gs;
/** What a model adds for people. Losing the end of one changes no action. */
const REMARK = /^\s*["']?(label|description|reason|thought)\b/;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The object that `text` begins with. One that is cut off is closed only if no value is in doubt. */
function firstObject(text: string, repairs: Repairs): { json: string; length: number } {
  const closers: string[] = [];
  let field = { start: 0, closing: "" };
  let wholeUntil = 0;
  const closing = (): string => closers.toReversed().join("");
  for (const { 0: token, 1: double, 2: single, index } of text.matchAll(TOKEN)) {
    const end = index + token.length;
    if (token === "{" || token === "[") closers.push(token === "{" ? "}" : "]");
    else if (token === "}" || token === "]") closers.pop();
    if (closers.length === 0) return { json: text.slice(0, end), length: end };
    if (closers.at(-1) !== "}") continue;
    if (token === ",") field = { start: index, closing: closing() };
    const isValue = (double || single) && text.slice(0, index).trimEnd().endsWith(":");
    if (token === "}" || token === "]" || isValue) wholeUntil = end;
  }
  const rest = text.slice(wholeUntil).replace(/<\/tool_call>|```/g, "");
  const endsWhole = wholeUntil > 0 && rest.trim() === "";
  if (!endsWhole && !(field.closing && REMARK.test(text.slice(field.start + 1)))) {
    throw new Unreadable("The answer is cut off.");
  }
  repairs.add(CLOSED_JSON);
  const json = endsWhole
    ? text.slice(0, wholeUntil) + closing()
    : text.slice(0, field.start) + field.closing;
  return { json, length: text.length };
}

export function parseJson(json: string, repairs: Repairs): unknown {
  try {
    return JSON.parse(json);
  } catch {
    try {
      const value: unknown = JSON.parse(jsonrepair(json));
      repairs.add("mended JSON syntax");
      return value;
    } catch {
      throw new Unreadable("The answer's JSON is malformed.");
    }
  }
}

/** The JSON objects in an answer, whatever prose, fences or lists surround them. */
export function findObjects(text: string, repairs: Repairs): JsonObject[] {
  const found: JsonObject[] = [];
  let rest = text;
  for (let start = rest.search(OPENING); start >= 0; start = rest.search(OPENING)) {
    const { json, length } = firstObject(rest.slice(start), repairs);
    found.push(...[parseJson(json, repairs)].filter(isObject));
    rest = rest.slice(start + length);
  }
  if (found.length > 0 && text.includes("```")) repairs.add("removed a code fence");
  return found;
}

/** Holo and pyautogui name a point's numbers. */
export function namedPair({ x, y }: JsonObject): unknown[] | undefined {
  return x === undefined || y === undefined ? undefined : [x, y];
}

/** `{"KEY": [a, b]}`, or whatever `otherwise` finds in an object without that key. */
export function jsonPoints(key: string, otherwise: (object: JsonObject) => unknown): PointSyntax {
  return {
    write: (pair) => `{"${key}": [${pair.join(", ")}]}`,
    read(text, repairs) {
      const objects = findObjects(text, repairs);
      if (objects.length === 0) {
        const bare = findCoordinates(text, repairs);
        if (bare) repairs.add("read a point outside JSON");
        return bare;
      }
      const places = objects.flatMap((object) => {
        const given = object[key] || otherwise(object);
        return given ? [coordinates(given, repairs)] : [];
      });
      if (new Set(places.map(String)).size > 1) {
        throw new Unreadable("The answer gives several places.");
      }
      return places[0];
    },
  };
}

/** MAI-UI, a fine-tune, writes `coordinate`. */
export const qwenPoints = jsonPoints(
  "point_2d",
  (object) => object.bbox_2d || object.coordinate || namedPair(object),
);
