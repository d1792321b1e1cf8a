import { environmentKinds, taskNameOf } from "../../environments/index.ts";

/** The `site` of a rule that holds for this task alone, in all its versions. */
export function jobOf(task: string): string {
  const { suite, name } = taskNameOf(task);
  return suite ? `${suite}/${name}` : name;
}

/** The `site` of a rule that holds for all tasks on this one's app. With no app, that is its job. */
export function appScopeOf(task: string): string {
  const hasApp = environmentKinds.some((kind) => kind.hasApp && kind.taskId.test(task));
  return (hasApp && taskNameOf(task).suite) || jobOf(task);
}
