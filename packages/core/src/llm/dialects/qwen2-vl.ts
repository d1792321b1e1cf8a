import type { Dialect } from "./dialect.ts";
import { bracketedPoints } from "./syntax/numbers.ts";

/** Also OS-Atlas. */
export const qwen2Vl: Dialect = {
  space: {
    units: "thousandths",
    axes: "xy",
    grid: { factor: 28, leastCells: 4, mostCells: 16_384 },
  },
  points: bracketedPoints(),
};
