import { type KindName, kindOf } from "@tandem/core/environments";
import { miniwobRuntime } from "./miniwob/runtime.ts";
import type { EnvironmentRuntime } from "./runtime.ts";
import { siteRuntime } from "./site/runtime.ts";

export const runtimes: Record<KindName, EnvironmentRuntime> = {
  miniwob: miniwobRuntime,
  site: siteRuntime,
};

export const runtimeOf = (task: string): EnvironmentRuntime => runtimes[kindOf(task).name];
