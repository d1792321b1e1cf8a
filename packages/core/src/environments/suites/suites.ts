import { miniwobTestTasks, miniwobTrainTasks } from "./miniwob-tasks.ts";

export const suiteNames = ["miniwob", "miniwob/train", "miniwob/test", "miniwob/quick"] as const;
export type SuiteName = (typeof suiteNames)[number];

/** The tasks of each suite. */
export const suites: Record<SuiteName, readonly string[]> = {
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
