export * from "./aim.ts";
export * from "./calibration.ts";
export * from "./connection.ts";
export * from "./endpoint.ts";
export * from "./lessons.ts";
export * from "./spending.ts";
export * from "./usage.ts";
