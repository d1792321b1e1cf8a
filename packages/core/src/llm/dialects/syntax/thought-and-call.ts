import type { ActionType } from "../../../gui/index.ts";
import { type ActionSyntax, type Repairs, type Statement, Unreadable } from "../dialect.ts";
import { chordOf, keysOf } from "./keys.ts";
import { pointerOf } from "./mouse.ts";
import { coordinates } from "./numbers.ts";

/** Each call's action type, and the argument that holds its value. */
const CALLS = new Map<string, [ActionType, string?]>([
  ["click", ["click"]],
  ["left_single", ["click"]],
  ["left_double", ["double_click"]],
  ["right_single", ["right_click"]],
  ["long_press", ["long_press"]],
  ["hover", ["hover"]],
  ["drag", ["drag"]],
  ["select", ["drag"]],
  ["hotkey", ["key", "key"]],
  ["press", ["key", "key"]],
  ["type", ["type", "content"]],
  ["scroll", ["scroll", "direction"]],
  ["open_app", ["open_app", "app_name"]],
  ["press_home", ["home"]],
  ["press_back", ["back"]],
  ["navigate_back", ["back"]],
  ["navigate", ["navigate", "content"]],
  ["wait", ["wait"]],
  ["finished", ["finish"]],
  ["call_user", ["finish"]],
]);

const CALL = /(?:^[ \t]*|Action:\s*)([a-z_]+)\(/m;
/** A quote ends a value only before the next argument or the call's end: models leave others unescaped. */
const ARGUMENT =
  /\s*(\w+)\s*=\s*(?:(['"])((?:\\.|[^\\])*?)\2|([([][^)\]]*[)\]]))\s*(?:,(?=\s*\w+\s*=)|(?=,?\s*\)[ \t.`]*(?:\n|$)|$))/gsy;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t" };

const unescaped = (text: string): string =>
  text.replace(/\\([nt'"\\])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
const quoted = (text: string): string =>
  `'${text.replace(/['\\]/g, "\\$&").replaceAll("\n", "\\n")}'`;

function readArguments(text: string, repairs: Repairs): Map<string, string> {
  const found = new Map<string, string>();
  let end = 0;
  for (const { 0: whole, 1: name = "", 3: value, 4: bare = "" } of text.matchAll(ARGUMENT)) {
    found.set(name, value === undefined ? bare : unescaped(value));
    end += whole.length;
  }
  const rest = text.slice(end).trim();
  if (rest === "") repairs.add("closed a cut-off call");
  else if (!/^,?\s*\)/.test(rest)) throw new Unreadable("The call is malformed or cut off.");
  if (/\n\s*(Action:\s*)?[a-z_]+\(/.test(rest)) repairs.add("took the first of several actions");
  return found;
}

/** UI-TARS: a thought, then a Python call. `names` are the arguments for a place, and a drag's two. */
export function thoughtAndCall(
  names: { at: string; from: string; to: string },
  spell: (pair: readonly (number | string)[]) => string,
): ActionSyntax {
  const at = `${names.at}='${spell(["x", "y"])}'`;
  const calls = [
    ...["click", "left_double", "right_single", "long_press"].map((name) => `${name}(${at})`),
    `drag(${names.from}='${spell(["x", "y"])}', ${names.to}='${spell(["x", "y"])}')`,
    "hotkey(key='ctrl c')",
    "type(content='text') # A final \\n submits.",
    `scroll(${at}, direction='down') # The side to reveal: up, down, left or right.`,
    ...["open_app(app_name='name')", "press_home()", "press_back()", "wait()"],
    "finished(content='an answer, if one was asked for')",
    "call_user() # If the task cannot be done.",
  ].join("\n");
  const form = "Thought: the element to act on, in words\nAction: one call";
  return {
    help: `Answer in two lines:\n${form} of these:\n${calls}`,
    tools: {
      describe: () => `## Output Format\n\`\`\`\n${form}\n\`\`\`\n\n## Action Space\n${calls}`,
      help: "Answer with a Thought and an Action.",
    },

    read(text, repairs) {
      const start = Math.max(0, text.search(/^[ \t]*Action:/m));
      const call = CALL.exec(text.slice(start));
      if (!call) return undefined;
      const [, name = ""] = call;
      const [type, valueName] = CALLS.get(name) ?? [];
      if (!type) throw new Unreadable("The action's type is unknown.");
      const given = readArguments(text.slice(start + call.index + call[0].length), repairs);
      const place = (...keys: string[]): number[] | undefined => {
        const written = keys.map((key) => given.get(key)).find(Boolean);
        return written ? coordinates(written, repairs) : undefined;
      };
      const to = place("end_box", "end_point");
      // On phones, UI-TARS 1.0 scrolls by the finger's path.
      const written = [valueName, name, "content"].map((key) => given.get(key ?? ""));
      const path = type === "scroll" && to ? "" : undefined;
      const value = valueName ? (written.find((one) => one !== undefined) ?? path) : "";
      if (value === undefined) throw new Unreadable("The action's value is missing or wrong.");
      const target = place("start_box", "point", "start_point");
      const thought = /Thought:(.*)/s.exec(text.slice(0, start + call.index))?.[1]?.trim();
      const statement: Statement = {
        type: type === "click" ? pointerOf(type, Object.fromEntries(given)) : type,
        value: type === "key" ? chordOf([value]) : value,
        description: target && thought,
        at: target,
        to,
      };
      if (type !== "finish") return statement;
      const status = name === "call_user" ? "impossible" : "done";
      return { ...statement, value: status, answer: given.get("content") || undefined };
    },

    write({ type, value, description, at: from, to, answer }) {
      const [usual, [, valueName] = []] = [...CALLS].find(([, [own]]) => own === type) ?? [];
      const name = type === "finish" && value !== "done" ? "call_user" : usual;
      if (!name) return undefined;
      const given = [
        from && `${to ? names.from : names.at}='${spell(from)}'`,
        to && `${names.to}='${spell(to)}'`,
        valueName && `${valueName}=${quoted(type === "key" ? keysOf(value).join(" ") : value)}`,
        answer && `content=${quoted(answer)}`,
      ];
      const thought = description ? `Thought: ${description}\n` : "";
      return `${thought}Action: ${name}(${given.filter(Boolean).join(", ")})`;
    },
  };
}
