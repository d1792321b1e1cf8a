import type { Dialect } from "./dialect.ts";
import { bracketedPoints } from "./syntax/numbers.ts";
import { thoughtAndCall } from "./syntax/thought-and-call.ts";

export const uiTars: Dialect = {
  space: {
    units: "thousandths",
    axes: "xy",
    grid: { factor: 28, leastCells: 4, mostCells: 16_384 },
  },
  points: bracketedPoints("Action: click(start_box='", "')"),
  earlierScreenshots: 4,
  actions: thoughtAndCall(
    { at: "start_box", from: "start_box", to: "end_box" },
    (pair) => `(${pair.join(",")})`,
  ),
};
