import type { ActionType } from "../../../gui/index.ts";
import { Unreadable } from "../dialect.ts";
import type { JsonObject } from "./json.ts";

export const NO_COUNTERPART = "The action is not one that the lab can take.";

const MODIFIER = /^(ctrl|control|shift|alt|option|cmd|command|meta|super|win)(_[lr])?\s*($|[+,])/i;

/** Qwen3.5 and the providers' tools name keys to hold down while the mouse acts. */
export function refuseHeldKeys({ keys, text }: JsonObject): void {
  if (MODIFIER.test(String(keys ?? text))) throw new Unreadable(NO_COUNTERPART);
}

/** What an action of the mouse becomes with the button that a call names. */
export function pointerOf(type: ActionType, call: JsonObject): ActionType {
  refuseHeldKeys(call);
  const button = String(call.button ?? "left").toLowerCase();
  if (button === "left") return type;
  if (button === "right" && type === "click") return "right_click";
  throw new Unreadable(NO_COUNTERPART);
}
