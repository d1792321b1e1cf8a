import { Unreadable } from "../dialect.ts";
import { findObjects, isObject, type JsonObject } from "./json.ts";

const PLAIN_CLICK = /^(left )?(click|tap|press|touch)( (at|on|absolute|element))?$|^left single$/;
const VERBS = [
  "(double|triple|right|middle|long) (click|tap|press|single)",
  "left (double|single)",
  "click|tap|press|touch",
  "h?scroll|swipe|flick|slide|drag|drop|hover|move|hold|zoom|pinch|rotate",
  "type|typewrite|write|input|enter|fill|select|hotkey",
].join("|");
/** In "the scroll bar", a verb is part of a name. */
const VERB = new RegExp(
  String.raw`(?<!\b(?:the|an?|on) )\b(?:${VERBS})\b(?! (?:bar|button|icon|field|box|menu))`,
  "g",
);
/** A `name` is an element's, unless it is a verb or is spelt as a function is. */
const FUNCTION_NAME = new RegExp(`^(?:${VERBS}|[a-z]+_[a-z_]+)$`);
const NAMES_PLACE =
  /^(points?|b?box|coordinates?|position|location|bounding|cent(er|re)|final|answer|target|output|result|at|x|y|json|object|ref)\b/;
/** How a sentence says where something is. A command has none of these. */
const STATES_PLACE = /^(the|an?|i see)\b|\b(is|are|it s|here s|located|find|found)\b/;
const ACTION_LABEL = /(?<!\/)\baction(?:[ _]?type)?\**\s*[:=>]/i;

const CALL_MARKUP = /<(tool_call|function|parameter|invoke)\b/;
/** Prose may touch a bracket too, but it has no named arguments, and no dots or underscores in its words. */
const CALL = /\b(\w+)\(\s*\w+\s*=|\w\.(\w+)\(|\b([a-z]+_\w+)\(/;
const OTHER_CLICK = /\bbutton\s*=\s*['"]?(right|middle)|\bclicks\s*=\s*[2-9]/;
const PLACE_START = /\{|\d[\d.]{0,20}[,\s]{1,9}-?\d/;
const NAMES = /<\|object_ref_start\|>[^<]*|<ref>[^<]*|"[^"\n]*"/g;
/** What is left of Qwen2-VL's `OK<|box_start|>(1,2),(3,4)` once a server drops special tokens. */
const LABELLED_BOX = /^[^()]*[^\s(]\(\d+,\d+\),\(\d+,\d+\)\s*$/;

const ACTION_FIELDS = ["action", "action_type", "function", "tool", "command", "operation"];
const VALUE_FIELDS = [
  "direction",
  "keys",
  "to",
  "pixels",
  "coordinate2",
  "duration",
  "arguments",
  "parameters",
];
/** All that an action may hold and be a plain click: a place, and words about it. */
const CLICK_FIELD =
  /^(point|b?box|coordinate|position|location|cent(er|re)|mark|[xy]$|label|name|description|target|element|id$|reason|thought|thinking|explanation|note|confidence|score|text.content)/i;

function wordsOf(text: string): string {
  const apart = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return apart.replace(/[^a-z]+/g, " ").trim();
}

const isClick = (name: unknown): boolean => PLAIN_CLICK.test(wordsOf(String(name)));

function endsInOtherVerb(words: string): boolean {
  const verb = words.match(VERB)?.at(-1);
  return verb !== undefined && !isClick(verb);
}

/** Whether an object that gives a place also says to do something there that is not a click. */
function asksForMore(fields: JsonObject): boolean {
  return (
    ACTION_FIELDS.some((name) => name in fields && !isClick(fields[name])) ||
    VALUE_FIELDS.some((name) => name in fields) ||
    endsInOtherVerb(wordsOf(String(fields.type ?? "")))
  );
}

export function isPlainClick(fields: JsonObject): boolean {
  return Object.entries(fields).every(([name, value]) => {
    if (name === "type" || ACTION_FIELDS.includes(name)) return isClick(value);
    if (name === "button") return value === "left";
    if (name === "name" && FUNCTION_NAME.test(String(value))) return isClick(value);
    return value === null || (CLICK_FIELD.test(name) && (!isObject(value) || isPlainClick(value)));
  });
}

function isOtherCall(text: string): boolean {
  const call = LABELLED_BOX.test(text) ? undefined : CALL.exec(text)?.slice(1).find(Boolean);
  return (
    CALL_MARKUP.test(text) ||
    OTHER_CLICK.test(text) ||
    (call !== undefined && !isClick(call)) ||
    findObjects(text, new Set()).some(asksForMore)
  );
}

function isOtherCommand(output: string): boolean {
  const text = output.replace(NAMES, "");
  const start = Math.max(0, text.search(PLACE_START));
  // What follows "Action:" is the command, whatever was thought before it.
  const [opening = "", ...commands] = text.slice(0, start).split(ACTION_LABEL);
  const before = commands.at(-1) ?? opening;
  const lead = wordsOf(before);
  if (LABELLED_BOX.test(text)) return /^(drag|swipe|scroll)$/.test(lead);
  if (endsInOtherVerb(lead)) return true;

  const sentence = before.split(/\n|[.!?]\s/).findLast((part) => /\p{L}/u.test(part));
  const words = wordsOf(sentence ?? "");
  if (words.match(VERB)) return false;
  if (commands.length > 0 && sentence && !NAMES_PLACE.test(lead)) return true;
  // An object says for itself what it is.
  if (text[start] === "{") return false;
  // Any other words before numbers are a command, as in `FLY (3, 4)`, unless they tell of a place.
  if (sentence && !NAMES_PLACE.test(words) && !STATES_PLACE.test(words)) return true;
  return endsInOtherVerb(wordsOf(text.slice(start)));
}

/**
 * A place stands for a click only if nothing around it asks for another action. A model that was
 * asked only where something is may say what it likes of it. Throws `Unreadable`.
 */
export function requireBarePlace(text: string, asked: "action" | "place"): void {
  const isOtherAction = (): boolean =>
    isOtherCommand(text) || !findObjects(text, new Set()).every(isPlainClick);
  if (isOtherCall(text) || (asked === "action" && isOtherAction()))
    throw new Unreadable("The action is not in this dialect's syntax.");
}
