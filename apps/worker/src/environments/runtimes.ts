import { type KindName, kindOf } from "@tandem/core/environments";
import { appRuntime } from "./app/runtime.ts";
import { miniwobRuntime } from "./miniwob/runtime.ts";
import type { EnvironmentRuntime } from "./runtime.ts";
import { siteRuntime } from "./site/runtime.ts";

export const runtimes: Record<KindName, EnvironmentRuntime> = {
  miniwob: miniwobRuntime,
  site: siteRuntime,
  app: appRuntime,
};

export const runtimeOf = (task: string): EnvironmentRuntime => runtimes[kindOf(task).name];
