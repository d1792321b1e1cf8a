import type { Dialect } from "./dialect.ts";
import { qwenPoints } from "./syntax/json.ts";
import { toolCall } from "./syntax/tool-call.ts";

export const qwen3Vl: Dialect = {
  space: {
    units: "thousandths",
    axes: "xy",
    grid: { factor: 32, leastCells: 4, mostCells: 16_384 },
  },
  points: qwenPoints,
  actions: toolCall,
  earlierScreenshots: 4,
};
