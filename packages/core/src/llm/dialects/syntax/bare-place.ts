import { Unreadable } from "../dialect.ts";
import { findObjects, type JsonObject } from "./json.ts";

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
const WORD_FOR_PLACE =
  /\b(point|b?box|coordinates?|position|location|cent(er|re)|answer|target|output|at|is|x|y|json)\b/;

const CALL_MARKUP = /<(tool_call|function|parameter|invoke)\b/;
/** Prose may touch a bracket too, but it has no named arguments, and no dots or underscores in its words. */
const CALL = /\b(\w+)\(\s*\w+\s*=|\w\.(\w+)\(|\b([a-z]+_\w+)\(/;
const PLACE_START = /\{|\d[\d.]{0,20}[,\s]{1,9}-?\d/;
const NAMES = /<\|object_ref_start\|>[^<]*|<ref>[^<]*|"[^"\n]*"/g;
/** What is left of Qwen2-VL's `OK<|box_start|>(1,2),(3,4)` once a server drops special tokens. */
const LABELLED_BOX = /^[^()]*[^\s(]\(\d+,\d+\),\(\d+,\d+\)\s*$/;

const ACTION_FIELDS = ["action", "action_type", "function", "tool", "command", "operation"];
const VALUE_FIELDS = ["direction", "keys", "to", "pixels"];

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
export function asksForMore(fields: JsonObject): boolean {
  return (
    ACTION_FIELDS.some((name) => name in fields && !isClick(fields[name])) ||
    VALUE_FIELDS.some((name) => name in fields) ||
    endsInOtherVerb(wordsOf(String(fields.type ?? "")))
  );
}

function isOtherCall(text: string): boolean {
  const call = LABELLED_BOX.test(text) ? undefined : CALL.exec(text)?.slice(1).find(Boolean);
  return (
    CALL_MARKUP.test(text) ||
    (call !== undefined && !isClick(call)) ||
    findObjects(text, new Set()).some(asksForMore)
  );
}

function isOtherCommand(output: string): boolean {
  const text = output.replace(NAMES, "");
  const start = Math.max(0, text.search(PLACE_START));
  const lead = wordsOf(text.slice(0, start));
  if (LABELLED_BOX.test(text)) return /^(drag|swipe|scroll)$/.test(lead);
  if (lead.match(VERB)) return endsInOtherVerb(lead);
  // One or two words before a place, as in `FLY (3, 4)`, are a command unless they name the place.
  if (lead !== "" && lead.split(" ").length <= 2 && !WORD_FOR_PLACE.test(lead)) return true;
  return !text.includes("{") && endsInOtherVerb(wordsOf(text.slice(start)));
}

/**
 * A place stands for a click only if nothing around it asks for another action. A model that was
 * asked only where something is may say what it likes of it. Throws `Unreadable`.
 */
export function requireBarePlace(text: string, asked: "action" | "place"): void {
  if (isOtherCall(text) || (asked === "action" && isOtherCommand(text)))
    throw new Unreadable("The action is not in this dialect's syntax.");
}
