import type { ActionSyntax, Repairs, Statement } from "../dialect.ts";
import { findObjects, isObject, type JsonObject, parseJson } from "./json.ts";
import { findPyautoguiCall } from "./pyautogui.ts";
import { type QwenCall, readCall, writeCall } from "./qwen-actions.ts";
import { qwenTools } from "./qwen-tools.ts";
import { findXmlCalls, writeXmlCall } from "./xml-call.ts";

const ACTIONS = `The actions of computer_use are left_click, right_click, double_click, mouse_move (each with coordinate), left_click_drag (from start_coordinate to coordinate), type (text), key (keys, a list), scroll (pixels, positive for up), hscroll (pixels, positive for right), wait, terminate (status: success or failure) and answer (text).
On a phone, call mobile_use: click, long_press (each with coordinate), swipe (the finger, from coordinate to coordinate2), type (text), system_button (button: Back, Home, Menu or Enter), open (text), wait and terminate (status).`;

function findJsonCalls(text: string, repairs: Repairs): JsonObject[] {
  return findObjects(text, repairs)
    .map(({ arguments: given, ...bare }) => {
      if (given === undefined) return bare;
      return typeof given === "string" ? parseJson(given, repairs) : given;
    })
    .filter(isObject);
}

/** The first call, and where it starts. Qwen's fine-tunes spell it in JSON, XML or Python. */
function findCall(text: string, repairs: Repairs): { call: JsonObject; start: number } | undefined {
  const tag = text.search(/<tool_call>|<function=/);
  const python = tag < 0 ? findPyautoguiCall(text, repairs) : undefined;
  if (python) return python;
  const start = Math.max(0, tag);
  const rest = text.slice(start);
  const find = /^(<tool_call>\s*)?<function=/.test(rest) ? findXmlCalls : findJsonCalls;
  const [call, ...others] = find(rest, repairs).filter((one) => "action" in one);
  if (others.length > 0) repairs.add("took the first of several actions");
  return call && { call, start };
}

function read(text: string, repairs: Repairs): Statement | undefined {
  const found = findCall(text, repairs);
  if (!found) return undefined;
  const prose = text.slice(0, found.start).replace(/<\/?(thinking|action)>|```\w*/g, "");
  const description = (/^(?:## )?Action:\s*(.*)/m.exec(prose)?.[1] ?? prose).trim();
  const statement = readCall(found.call, repairs);
  return statement.at ? { ...statement, description } : statement;
}

/** Qwen's `computer_use` and `mobile_use` functions. It reads every spelling, and writes one. */
function toolCallIn(spell: (call: QwenCall) => string, example: string): ActionSyntax {
  const form = `Answer with one line, "Action: " and the element to act on in words, and then one function call:
<tool_call>
${example}
</tool_call>`;
  return {
    help: `${form}\n${ACTIONS}`,
    tools: { describe: qwenTools, help: form },
    read,
    write(statement) {
      const call = writeCall(statement);
      const opening = statement.description ? `Action: ${statement.description}\n` : "";
      return call && `${opening}<tool_call>\n${spell(call)}\n</tool_call>`;
    },
  };
}

export const toolCall = toolCallIn(
  (call) => JSON.stringify(call),
  '{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [x, y]}}',
);

export const xmlToolCall = toolCallIn(
  (call) => writeXmlCall(call.name, call.arguments),
  writeXmlCall("computer_use", { action: "left_click", coordinate: "[x, y]" }),
);
