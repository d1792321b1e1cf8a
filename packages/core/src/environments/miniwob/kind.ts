import type { EnvironmentKind } from "../kind.ts";
import { miniwobTestTasks, miniwobTrainTasks } from "./tasks.ts";

/** BrowserGym's viewport. The task takes its left 160 by 210 pixels. */
export const miniwobViewport = { width: 332, height: 214 };

export const miniwobSuites = {
  miniwob: [...miniwobTrainTasks, ...miniwobTestTasks].sort(),
  "miniwob/train": miniwobTrainTasks,
  "miniwob/test": miniwobTestTasks,
  "miniwob/quick": [
    "click-button",
    "click-link",
    "click-option",
    "click-checkboxes",
    "choose-list",
    "click-tab-2",
    "click-collapsible-2",
    "enter-password",
    "login-user",
    "navigate-tree",
    "search-engine",
    "email-inbox",
  ],
};

export const miniwobKind: EnvironmentKind<"miniwob"> = {
  name: "miniwob",
  taskId: /^(?<name>[^/]+)$/,
  suites: miniwobSuites,
  reservedNames: /^miniwob/i,
  workerSetup: null,
  protocols: ["miniwob", "miniwob-strict"],
  disposable: true,
  hasApp: false,
  stopsWrites: false,
  taskOnlyViewport: miniwobViewport,
};
