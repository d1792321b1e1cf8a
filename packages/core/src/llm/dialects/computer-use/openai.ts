import { z } from "zod";
import { isObject, type JsonObject, namedPair } from "../syntax/json.ts";
import { readCall } from "../syntax/qwen-actions.ts";
import { toolDialect, unconfirmed } from "./tool-dialect.ts";

const checksSchema = z.array(z.object({ message: z.string().nullish() })).min(1);

function directionOf({ scroll_x: x, scroll_y: y }: JsonObject): string | undefined {
  const [across, down] = [Number(x) || 0, Number(y) || 0];
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
  if (down === 0) return undefined;
  return down > 0 ? "down" : "up";
}

/** The same action as Qwen's tool would spell it. */
function asQwenCall(action: string, given: JsonObject): JsonObject {
  switch (action) {
    case "click":
      return given.button === "back" ? { action: "history_back" } : { ...given, action };
    case "move":
      return { ...given, action: "mouse_move" };
    case "scroll":
      return { ...given, action, direction: directionOf(given) };
    case "drag": {
      const path = [given.path].flat().filter(isObject).map(namedPair);
      return { ...given, action, start_coordinate: path[0], coordinate: path.slice(1).at(-1) };
    }
    case "keypress": {
      // It writes every key in capitals, also where Shift is not meant.
      const keys = [given.keys ?? []].flat().map((key) => String(key).toLowerCase());
      return { action: "key", keys };
    }
    default:
      return { ...given, action };
  }
}

/** The Responses API's tool `computer`. A call's name is the action's `type`. */
export const openaiComputer = toolDialect({
  space: { units: "pixels", axes: "xy" },
  looks: ["screenshot"],
  opening: { name: "screenshot", arguments: {} },
  read({ name, arguments: given }, repairs) {
    const checks = checksSchema.safeParse(given.pending_safety_checks).data;
    if (checks) return unconfirmed(checks.map(({ message }) => message).join(" "));
    return { ...readCall(asQwenCall(name, given), repairs), atMouse: false };
  },
});
