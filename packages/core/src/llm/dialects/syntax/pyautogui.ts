import { type Repairs, Unreadable } from "../dialect.ts";
import { type JsonObject, parseJson } from "./json.ts";

/** Each function's action among Qwen's, and its positional parameters. */
const FUNCTIONS = new Map<string, [action: string, ...parameters: string[]]>([
  ["click", ["left_click", "x", "y", "clicks", "interval", "button"]],
  ["leftClick", ["left_click", "x", "y"]],
  ["rightClick", ["right_click", "x", "y"]],
  ["middleClick", ["middle_click", "x", "y"]],
  ["doubleClick", ["double_click", "x", "y"]],
  ["tripleClick", ["triple_click", "x", "y"]],
  ["triple_click", ["triple_click", "x", "y"]],
  ["moveTo", ["mouse_move", "x", "y"]],
  ["dragTo", ["left_click_drag", "x", "y"]],
  ["scroll", ["scroll", "clicks", "x", "y"]],
  ["hscroll", ["hscroll", "clicks", "x", "y"]],
  ["write", ["type", "message"]],
  ["typewrite", ["type", "message"]],
  ["press", ["key", "keys", "presses"]],
  ["hotkey", ["key"]],
  ["wait", ["wait"]],
  ["terminate", ["terminate", "status", "answer"]],
]);

const CALL = /(?:^|;)[ \t`]*(?:pyautogui|computer)\.(\w+)\(/gm;
const TEXT = String.raw`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'`;
const ARGUMENT = new RegExp(
  String.raw`\s*(?:(\w+)\s*=\s*)?(${TEXT}|\[(?:${TEXT}|[^\]"'])*\]|-?[\d.]+|True|False)\s*(?:,|(?=\)))`,
  "gsy",
);

function readArguments(text: string, names: readonly string[]): [JsonObject, unknown[]] {
  const found = [...text.matchAll(ARGUMENT)];
  const rest = text.slice(found.map(([whole]) => whole).join("").length);
  if (!/^\s*\)/.test(rest)) throw new Unreadable("The call is malformed or cut off.");
  // Python's literals are mended into JSON's, which is no fault of the model's.
  const values = found.map(([, , written = ""]) => parseJson(written, new Set()));
  const entries = found.map(([, name], place) => [name ?? names[place] ?? place, values[place]]);
  return [Object.fromEntries(entries), values];
}

function readCall(name: string, text: string): JsonObject {
  const [action, ...names] = FUNCTIONS.get(name) ?? [];
  if (!action) throw new Unreadable("The action's type is unknown.");
  const [{ clicks, message, presses, ...given }, values] = readArguments(text, names);
  if (name === "hotkey") return { action, keys: given.keys ?? values.flat() };
  // A list here is keys in turn, not a chord.
  if (name === "press" && (Number(presses) > 1 || [given.keys].flat().length > 1))
    throw new Unreadable("The answer gives several actions.");
  if (name !== "click") return { ...given, action, pixels: clicks, text: message };
  const repeated = ["left_click", "double_click", "triple_click"][Number(clicks ?? 1) - 1];
  return { ...given, action: repeated };
}

/** OpenCUA's Python, as the arguments of Qwen's tool. Nothing when the text holds no such call. */
export function findPyautoguiCall(
  text: string,
  repairs: Repairs,
): { call: JsonObject; start: number } | undefined {
  const [first, second] = [...text.matchAll(CALL)];
  if (!first) return undefined;
  const read = ({ 0: opening, 1: name = "", index }: RegExpExecArray): JsonObject =>
    readCall(name, text.slice(index + opening.length));
  const call = read(first);
  if (first[1] === "moveTo" && second?.[1] === "dragTo") {
    const drag = { ...read(second), start_coordinate: [call.x, call.y] };
    return { call: drag, start: first.index };
  }
  if (first[1] === "moveTo" && second && /scroll$|click$/i.test(second[1] ?? "")) {
    return { call: { x: call.x, y: call.y, ...read(second) }, start: first.index };
  }
  if (second) repairs.add("took the first of several actions");
  return { call, start: first.index };
}
