import { readCall } from "../syntax/qwen-actions.ts";
import { toolDialect } from "./tool-dialect.ts";

/** The members of `computer_toolset_20260801`. Qwen's tool has the same names and parameters. */
export const anthropicComputer = toolDialect({
  space: { units: "pixels", axes: "xy" },
  looks: ["screenshot"],
  opening: { name: "screenshot", arguments: {} },
  read({ name, arguments: given }, repairs) {
    if (Number(given.repeat) > 1) repairs.add("pressed a repeated key once");
    return readCall({ ...given, action: name, direction: given.scroll_direction }, repairs);
  },
});
