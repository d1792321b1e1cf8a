import { type KindName, kindOf } from "@tandem/core/environments";
import { appRuntime } from "./app/runtime.ts";
import { browsergymMiniwobRuntime, browsergymRuntime } from "./browsergym/runtime.ts";
import { miniwobRuntime } from "./miniwob/runtime.ts";
import type { EnvironmentRuntime } from "./runtime.ts";
import { siteRuntime } from "./site/runtime.ts";
import { infinityRuntime } from "./webarena-infinity/runtime.ts";

export const runtimes: Record<KindName, EnvironmentRuntime> = {
  miniwob: miniwobRuntime,
  site: siteRuntime(runtimeOf),
  app: appRuntime,
  "webarena-infinity": infinityRuntime,
  "browsergym-miniwob": browsergymMiniwobRuntime,
  browsergym: browsergymRuntime,
};

export function runtimeOf(task: string): EnvironmentRuntime {
  return runtimes[kindOf(task).name];
}
