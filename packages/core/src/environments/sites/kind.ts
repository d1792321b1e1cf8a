import type { EnvironmentKind } from "../kind.ts";

/** As in `depot/add-supplier@1a2b3c4d`. The hash is of all that the task is, so the id keeps its meaning. */
export function ownTaskId(suite: string, task: string, hash: string): string {
  return `${suite}/${task}@${hash.slice(0, 8)}`;
}

/** The tasks of a team's own suites, on its own sites. */
export const siteKind: EnvironmentKind<"site"> = {
  name: "site",
  taskId: /^(?<suite>[^/]+)\/(?<name>[^/@]+)@[\da-f]{8}$/,
  suites: {},
  reservedNames: null,
  workerSetup: null,
  protocols: ["checker", "final-state"],
  disposable: false,
  hasApp: true,
  stopsWrites: true,
  taskOnlyViewport: null,
};
