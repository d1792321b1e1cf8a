export * from "./boxes.ts";
export * from "./draw.ts";
export * from "./draw-picture.ts";
export * from "./numbers.ts";
export * from "./picture.ts";
