import { existsSync } from "node:fs";
import { basename } from "node:path";
import { InputError, messageOf, unknownValue } from "@tandem/core/common";
import { appTaskId, type SuiteTask, taskNameOf, type WorkerSuite } from "@tandem/core/environments";
import { hashJson } from "@tandem/db";
import type { SuiteListing } from "../runtime.ts";
import { type App, appFolders, folderHash, readApp, readTasks } from "./folder.ts";

interface Entry {
  app: App;
  tasks: SuiteTask[];
}

const hashOf = (folder: string): string => folderHash.of(folder, ["."]);

/** Of all that decides the apps' episodes. `own` is the user's folder of apps. */
export function hashOfApps(own: string | undefined): string {
  const folders = Object.values(appFolders(own)).flat();
  return hashJson(folders.map((folder) => [basename(folder), hashOf(folder)]));
}

/** Parsing a suite takes longer than an episode, so a folder is read again only when it has changed. */
const known = new Map<string, Entry & { hash: string }>();

async function entryOf(folder: string): Promise<Entry> {
  const hash = hashOf(folder);
  const last = known.get(folder);
  const entry =
    last?.hash === hash
      ? last
      : { hash, app: await readApp(folder), tasks: await readTasks(folder) };
  known.set(folder, entry);
  return entry;
}

/** Throws `InputError`. */
export async function findTask(
  id: string,
  own: string | undefined,
): Promise<{ app: App; task: SuiteTask }> {
  const { suite = "", name } = taskNameOf(id);
  const folders = Object.values(appFolders(own)).flat();
  const folder = folders.find((each) => basename(each) === suite);
  if (!folder)
    throw InputError.at(
      "task",
      unknownValue(
        "app",
        suite,
        folders.map((each) => basename(each)),
      ),
    );
  const { app, tasks } = await entryOf(folder);
  const task = tasks.find((each) => each.name === name);
  if (task) return { app, task };
  throw InputError.at(
    "task",
    unknownValue(
      `task of ${suite}`,
      name,
      tasks.map((each) => each.name),
    ),
  );
}

function suiteOf(
  name: string,
  entries: readonly Entry[],
  takes: (task: SuiteTask) => boolean = () => true,
): WorkerSuite[] {
  const taken = entries.flatMap(({ app, tasks }) =>
    tasks.filter(takes).map((task) => ({ app, task })),
  );
  if (taken.length === 0) return [];
  const idsOf = (some: typeof taken): string[] =>
    some.map(({ app, task }) => appTaskId(app.name, task.name));
  return [
    {
      name,
      tasks: idsOf(taken),
      heldOut: idsOf(taken.filter(({ task }) => task.heldOut)),
      hasSolutions: taken.every(({ task }) => task.solution),
      protocol: "final-state",
      maxSteps: Math.max(...taken.map(({ task }) => task.maxSteps)),
      // A solution changes no score.
      version: hashJson(taken.map(({ app, task: { solution: _, ...task } }) => [app.hash, task])),
    },
  ];
}

const splitsOf = (name: string, entries: readonly Entry[]): WorkerSuite[] => [
  ...suiteOf(name, entries),
  ...suiteOf(`${name}/train`, entries, ({ heldOut }) => !heldOut),
  ...suiteOf(`${name}/test`, entries, ({ heldOut }) => heldOut === true),
];

/** `apps` holds the built-in apps alone, so that it is the same suite in every lab. */
export async function listSuites(own: string | undefined): Promise<SuiteListing> {
  const folders = appFolders(own);
  const problems = own && !existsSync(own) ? [`TANDEM_APPS: there is no folder ${own}.`] : [];
  async function read(some: readonly string[]): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const folder of some) {
      try {
        if (folders.builtIn.some((each) => each !== folder && basename(each) === basename(folder)))
          throw InputError.at(folder, "a built-in app has this name. Rename the folder.");
        entries.push(await entryOf(folder));
      } catch (error) {
        problems.push(`The app "${basename(folder)}": ${messageOf(error)}`);
      }
    }
    return entries;
  }
  const builtIn = await read(folders.builtIn);
  const isWhole = builtIn.length === folders.builtIn.length;
  const suites = [...builtIn, ...(await read(folders.own))].flatMap((entry) =>
    splitsOf(`apps/${entry.app.name}`, [entry]),
  );
  return { suites: [...(isWhole ? splitsOf("apps", builtIn) : []), ...suites], problems };
}
