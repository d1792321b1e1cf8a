import { InputError, unknownValue } from "../common/index.ts";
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

/** Some of a suite's tasks, or all. Throws `InputError`, under `field`, for one that it lacks. */
export function tasksOf(
  suite: SuiteName,
  tasks: readonly string[] | undefined,
  field: string,
): readonly string[] {
  const stray = tasks?.find((task) => !suites[suite].includes(task));
  if (stray !== undefined)
    throw InputError.at(field, unknownValue(`task of ${suite}`, stray, suites[suite]));
  return tasks ? [...new Set(tasks)] : suites[suite];
}
