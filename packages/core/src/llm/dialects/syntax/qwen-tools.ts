import type { Point } from "../../../gui/index.ts";
import type { JsonObject } from "./json.ts";

const field = (type: string, description: string): JsonObject => ({ type, description });

const status = { type: "string", enum: ["success", "failure"], description: "For terminate." };

function tool(name: string, description: string, actions: string[], fields: JsonObject): string {
  const properties = { action: { type: "string", enum: actions }, ...fields, status };
  const parameters = { type: "object", properties, required: ["action"] };
  return JSON.stringify({ type: "function", function: { name, description, parameters } });
}

/** The names of tools, actions and parameters are those that Qwen's models were trained on. */
export function qwenTools([across, down]: Point): string {
  const size = `The screen is ${across}x${down}.`;
  const computer = tool(
    "computer_use",
    `Works a computer's mouse and keyboard. ${size}`,
    [
      ...["key", "type", "mouse_move", "left_click", "left_click_drag", "right_click"],
      ...["double_click", "scroll", "hscroll", "wait", "terminate", "answer"],
    ],
    {
      coordinate: field("array", "[x, y], at the target's centre. For a drag, where it ends."),
      start_coordinate: field("array", "Where a drag starts. By default, at the mouse."),
      keys: field("array", "For key: the keys to press together."),
      text: field("string", "For type and answer."),
      pixels: field("number", "Positive is up for scroll, and right for hscroll."),
    },
  );
  const mobile = tool(
    "mobile_use",
    `Works a phone's touchscreen. ${size}`,
    ["click", "long_press", "swipe", "type", "system_button", "open", "wait", "terminate"],
    {
      coordinate: field("array", "[x, y], where the finger lands."),
      coordinate2: field("array", "For swipe: where the finger lifts."),
      text: field("string", "For type, and the app's name for open."),
      button: { type: "string", enum: ["Back", "Home", "Menu", "Enter"] },
    },
  );
  return `# Tools\n\n<tools>\n${computer}\n${mobile}\n</tools>`;
}
