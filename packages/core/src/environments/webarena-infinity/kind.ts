import type { EnvironmentKind } from "../kind.ts";

export const infinitySuiteName = (...parts: string[]): string =>
  ["webarena-infinity", ...parts].join("/");

/** The apps in a user's clone of WebArena-Infinity, as in `webarena-infinity/gmail/task_e1`. */
export const infinityKind: EnvironmentKind<"webarena-infinity"> = {
  name: "webarena-infinity",
  taskId: /^(?<suite>webarena-infinity\/[^/]+(?:\/function)?)\/(?<name>[^/]+)$/,
  suites: {},
  reservedNames: /^webarena-infinity(\/|$)/i,
  workerSetup:
    "Clone https://github.com/web-arena-x/webarena-infinity, and start a worker with TANDEM_WEBARENA_INFINITY set to that folder.",
  protocols: ["final-state", "checker"],
  disposable: true,
  hasApp: true,
  stopsWrites: true,
  taskOnlyViewport: null,
};
