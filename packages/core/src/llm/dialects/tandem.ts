import type { Dialect } from "./dialect.ts";
import { actionJson } from "./syntax/action-json.ts";
import { jsonPoints } from "./syntax/json.ts";

export const tandem: Dialect = {
  space: { units: "pixels", axes: "xy" },
  points: jsonPoints("point", (object) => object.box),
  actions: actionJson,
};
