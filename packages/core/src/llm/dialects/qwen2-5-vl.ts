import type { Dialect } from "./dialect.ts";
import { qwenPoints } from "./syntax/json.ts";
import { toolCall } from "./syntax/tool-call.ts";

export const qwen25Vl: Dialect = {
  space: { units: "pixels", axes: "xy", grid: { factor: 28, leastCells: 4, mostCells: 16_384 } },
  points: qwenPoints,
  actions: toolCall,
};
