import { isObject, namedPair } from "../syntax/json.ts";
import { readCall } from "../syntax/qwen-actions.ts";
import { toolDialect, unconfirmed } from "./tool-dialect.ts";

/** Where Qwen's tool has another name. Gemini renamed its functions at 3.5, and both sets are read. */
const QWEN_NAMES = new Map(
  Object.entries({
    click_at: "click",
    move: "mouse_move",
    hover_at: "mouse_move",
    type_text_at: "type",
    scroll_at: "scroll",
    scroll_document: "scroll",
    drag_and_drop: "drag",
    hotkey: "key",
    press_key: "key",
    key_combination: "key",
    go_back: "history_back",
    navigate: "visit_url",
    wait_5_seconds: "wait",
  }),
);

/** Gemini's tool `computerUse`. Unlike its pointing, it writes x before y. */
export const geminiComputer = toolDialect({
  space: { units: "thousandths", axes: "xy" },
  looks: ["take_screenshot", "open_web_browser"],
  read({ name, arguments: given }, repairs) {
    const { safety_decision: safety, intent } = given;
    if (isObject(safety) && safety.decision !== "regular" && safety.decision !== "allowed") {
      return unconfirmed(String(safety.explanation ?? ""));
    }
    const pairNamed = (prefix: string): unknown[] | undefined =>
      namedPair({ x: given[`${prefix}_x`], y: given[`${prefix}_y`] });
    const call = {
      ...given,
      action: QWEN_NAMES.get(name) ?? name,
      keys: given.keys ?? given.key,
      ...(name === "drag_and_drop" && {
        start_coordinate: pairNamed("start") ?? namedPair(given) ?? [],
        end_coordinate: pairNamed("end") ?? pairNamed("destination") ?? [],
      }),
    };
    const statement = { ...readCall(call, repairs), atMouse: false };
    return typeof intent === "string" && statement.at
      ? { ...statement, description: intent }
      : statement;
  },
});
