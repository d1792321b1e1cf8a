import type { Dialect } from "./dialect.ts";
import { jsonPoints } from "./syntax/json.ts";

export const gemini: Dialect = {
  space: { units: "thousandths", axes: "yx" },
  points: jsonPoints("point", (object) => object.box_2d),
};
