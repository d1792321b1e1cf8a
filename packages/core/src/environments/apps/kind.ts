import type { EnvironmentKind } from "../kind.ts";

export const appTaskId = (app: string, task: string): string => `app/${app}/${task}`;

/** The tasks of apps that workers run from their folders, as in `app/django/delete-order`. */
export const appKind: EnvironmentKind<"app"> = {
  name: "app",
  taskId: /^app\/(?<suite>[^/]+)\/(?<name>[^/]+)$/,
  suites: {},
  reservedNames: /^apps(\/|$)/i,
  workerSetup:
    "For an app of your own, put its folder in the one that TANDEM_APPS names on a worker.",
  protocols: ["final-state", "checker"],
  disposable: true,
  hasApp: true,
  stopsWrites: true,
  taskOnlyViewport: null,
};
