import type { EnvironmentKind } from "../kind.ts";
import { miniwobSuites, miniwobViewport } from "../miniwob/kind.ts";

/** MiniWoB++ as BrowserGym plays it, with the same suites as the lab's own. */
export const browsergymMiniwobKind: EnvironmentKind<"browsergym-miniwob"> = {
  name: "browsergym-miniwob",
  taskId: /^(?<suite>browsergym-miniwob)\/(?<name>[^/@]+)$/,
  suites: Object.fromEntries(
    Object.entries(miniwobSuites).map(([name, tasks]) => [
      `browsergym-${name}`,
      tasks.map((task) => `browsergym-miniwob/${task}`),
    ]),
  ),
  reservedNames: /^browsergym-miniwob(\/|$)/i,
  workerSetup: null,
  // BrowserGym gives 1 for any partial credit, so the strict rule could not tell.
  protocols: ["miniwob"],
  disposable: true,
  hasApp: false,
  stopsWrites: false,
  taskOnlyViewport: miniwobViewport,
};

/** BrowserGym's other benchmarks, whose sites a team hosts, as in `browsergym-webarena/12`. */
export const browsergymKind: EnvironmentKind<"browsergym"> = {
  name: "browsergym",
  taskId: /^(?<suite>browsergym-(?!miniwob\/)\w+)\/(?<name>[^/@]+)$/,
  suites: {},
  reservedNames: /^browsergym-(?!miniwob(\/|$))/i,
  workerSetup:
    "Start a worker with TANDEM_BROWSERGYM set to the benchmarks' names, such as webarena, TANDEM_BROWSERGYM_PYTHON to a Python that has their packages, and TANDEM_BROWSERGYM_ORIGINS to their sites' origins, or * for any.",
  protocols: ["checker"],
  disposable: false,
  hasApp: false,
  stopsWrites: false,
  taskOnlyViewport: null,
};

/** BrowserGym knows a task as `BENCHMARK.NAME`. */
export function browsergymTaskOf(id: string): { benchmark: string; name: string } {
  const [benchmark = "", name = ""] = id.replace(/^browsergym-/, "").split("/");
  return { benchmark, name };
}
