import { InputError } from "../common/index.ts";
import { appKind } from "./apps/kind.ts";
import { browsergymKind, browsergymMiniwobKind } from "./browsergym/kind.ts";
import type { EnvironmentKind } from "./kind.ts";
import { miniwobKind } from "./miniwob/kind.ts";
import { siteKind } from "./sites/kind.ts";
import { infinityKind } from "./webarena-infinity/kind.ts";

export const environmentKinds = [
  miniwobKind,
  siteKind,
  appKind,
  infinityKind,
  browsergymMiniwobKind,
  browsergymKind,
];
export type KindName = (typeof environmentKinds)[number]["name"];

export function kindOf(task: string): EnvironmentKind<KindName> {
  const kind = environmentKinds.find(({ taskId }) => taskId.test(task));
  if (!kind) throw InputError.at("task", `no environment has a task ${JSON.stringify(task)}.`);
  return kind;
}

/** What a task goes by in all its versions. Any other text is its own name. */
export function taskNameOf(id: string): { suite?: string; name: string } {
  const groups = environmentKinds.map(({ taskId }) => id.match(taskId)).find(Boolean)?.groups;
  return { suite: groups?.suite, name: groups?.name ?? id };
}

export const isReservedName = (suite: string): boolean =>
  environmentKinds.some(({ reservedNames }) => reservedNames?.test(suite));

/** The kind that a name belongs to, if only workers can say whether there is such a suite. */
export const workerKindOf = (suite: string): EnvironmentKind | undefined =>
  environmentKinds.find(
    ({ workerSetup, reservedNames }) => workerSetup && reservedNames?.test(suite),
  );

/** Whether a screen has the size of pages that hold only their task, and end each episode themselves. */
export const isTaskOnly = ({ width, height }: { width?: number; height?: number }): boolean =>
  environmentKinds.some(
    ({ taskOnlyViewport: own }) => own && own.width === width && own.height === height,
  );
