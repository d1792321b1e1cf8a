import { at, InputError, unknownValue } from "../../common/index.ts";
import { environmentKinds, kindOf, taskNameOf } from "../kinds.ts";
import { type LiveProtocolName, liveProtocols } from "../protocols.ts";

/** A built-in suite, or one version of a team's own or of a worker's. */
export interface Suite {
  name: string;
  /** The ids of its tasks. */
  tasks: readonly string[];
  /** The protocol that scores it unless another is asked for. */
  protocol: LiveProtocolName;
  maxSteps: number;
  /** The ids of tasks that cannot be scored fairly, and so are not among `tasks`. */
  leftOut?: { task: string; reason: string }[];
  /** By task, if the suite grades them. */
  difficulties?: Record<string, string>;
  /** The tasks that are kept for the test split of reference steps. */
  heldOut?: string[];
  /** Every task has a scripted solution. */
  hasSolutions?: boolean;
  /** Its tasks are the same with every seed, so it ranks on one. */
  seedless?: boolean;
  /** Names this version. A built-in suite has none. */
  hash?: string;
  /** Only an own suite has one. */
  site?: { name: string; disposable: boolean; hasReset?: boolean };
}

export function builtInSuites(): Suite[] {
  return environmentKinds.flatMap(({ suites, protocols: [protocol] }) => {
    const { maxSteps } = liveProtocols[protocol];
    return Object.entries(suites).map(([name, tasks]) => ({ name, tasks, protocol, maxSteps }));
  });
}

export const builtInSuite = (name: string): Suite | undefined =>
  builtInSuites().find((suite) => suite.name === name);

/** Some of a suite's tasks, by name, or all. Throws `InputError`, under `field`, for one that it lacks. */
export function selectTasks(
  suite: Pick<Suite, "name" | "tasks" | "leftOut">,
  names: readonly string[] | undefined,
  field: string,
): readonly string[] {
  if (!names) return suite.tasks;
  const namesOf = (id: string): string[] => {
    const { suite, name } = taskNameOf(id);
    return suite ? [name, `${suite}/${name}`] : [name];
  };
  const chosen = names.flatMap((name) => {
    // Several apps may have a task of one name, which APP/NAME tells apart.
    const named = suite.tasks.filter((id) => id === name || namesOf(id).includes(name));
    if (named.length > 0) return named;
    const left = suite.leftOut?.find(({ task }) => [task, taskNameOf(task).name].includes(name));
    if (left) throw InputError.at(field, `"${name}" is left out of ${suite.name}: ${left.reason}.`);
    const known = suite.tasks.map((id) => taskNameOf(id).name);
    throw InputError.at(field, unknownValue(`task of ${suite.name}`, name, known));
  });
  return [...new Set(chosen)];
}

/** Throws `InputError` for a protocol that cannot score this suite. */
export function liveProtocolOf(suite: Suite, asked: string = suite.protocol): LiveProtocolName {
  const fitting = kindOf(at(suite.tasks, 0)).protocols;
  const protocol = fitting.find((name) => name === asked);
  if (protocol) return protocol;
  const scored = Object.hasOwn(liveProtocols, asked) ? "other suites" : "datasets";
  throw InputError.at(
    "protocol",
    `"${asked}" scores ${scored}. On this suite, use ${fitting.join(" or ")}.`,
  );
}

/** The name of the site or app that a suite plays on. Throws `InputError`, under `field`, unless there is one. */
export function appOf({ name, tasks, site }: Suite, field: string): string {
  if (site) return site.name;
  if (!tasks.every((task) => kindOf(task).hasApp))
    throw InputError.at(field, `the tasks of ${name} are pages of their own, and no app's.`);
  const apps = new Set(tasks.map((task) => taskNameOf(task).suite));
  if (apps.size > 1)
    throw InputError.at(field, `${name} plays on ${apps.size} apps. Name one app's suite.`);
  return name;
}

/** Throws `InputError`, under `field`, unless the tasks may be clicked through at random. */
export function requireDisposable(suite: Pick<Suite, "tasks" | "site">, field: string): void {
  const { tasks, site } = suite;
  if (site?.disposable || tasks.every((task) => kindOf(task).disposable)) return;
  const reason = site
    ? `the site "${site.name}" is not declared disposable. An admin can declare it on the Sites page.`
    : "this environment is not disposable.";
  throw InputError.at(field, `exploring clicks at random, and ${reason}`);
}
