import { type KindName, kindOf } from "@tandem/core/environments";
import { appRuntime } from "./app/runtime.ts";
import { browsergymMiniwobRuntime, browsergymRuntime } from "./browsergym/runtime.ts";
import { miniwobRuntime } from "./miniwob/runtime.ts";
import type { EnvironmentRuntime } from "./runtime.ts";
import { siteRuntime } from "./site/runtime.ts";
import { infinityRuntime } from "./webarena-infinity/runtime.ts";

export const runtimes: Record<KindName, EnvironmentRuntime> = {
  miniwob: miniwobRuntime,
  site: siteRuntime,
  app: appRuntime,
  "webarena-infinity": infinityRuntime,
  "browsergym-miniwob": browsergymMiniwobRuntime,
  browsergym: browsergymRuntime,
};

export const runtimeOf = (task: string): EnvironmentRuntime => runtimes[kindOf(task).name];
