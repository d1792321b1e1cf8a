import type { Dialect } from "./dialect.ts";
import { findCoordinates } from "./syntax/numbers.ts";
import { thoughtAndCall } from "./syntax/thought-and-call.ts";

const spell = (pair: readonly (number | string)[]): string => `<point>${pair.join(" ")}</point>`;

export const uiTars15: Dialect = {
  space: { units: "pixels", axes: "xy", grid: { factor: 28, leastCells: 100, mostCells: 16_384 } },
  points: { read: findCoordinates, write: (pair) => `Action: click(point='${spell(pair)}')` },
  earlierScreenshots: 4,
  actions: thoughtAndCall({ at: "point", from: "start_point", to: "end_point" }, spell),
};
