import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@tandem/core/common";
import { EnvironmentError, infinityKind, infinitySuiteName } from "@tandem/core/environments";
import { z } from "zod";
import type { Config } from "../../config.ts";
import { FolderHash } from "../../folder-hash.ts";

const GRADED = "real-tasks.json";
const FUNCTION = "function-tasks.json";
const NAME = /^\w[\w.-]*$/;

const tasksSchema = z
  .array(
    z.object({
      id: z.string().regex(NAME),
      instruction: z.string().trim().min(1),
      difficulty: z.string().optional(),
      verify: z.string().endsWith(".py"),
    }),
  )
  .refine((tasks) => new Set(tasks.map(({ id }) => id)).size === tasks.length, "An id is repeated");

export interface CloneApp {
  name: string;
  folder: string;
}

export interface CloneTask {
  /** The lab's, which ends in the benchmark's. */
  id: string;
  suite: string;
  instruction: string;
  difficulty?: string;
  /** The path of its Python file. */
  checker: string;
}

/** The benchmark's harness writes its reports to `results`. */
const appFiles = new FolderHash(/^(\..*|__pycache__|results|.*\.md)$/);

export const hashOfApp = ({ folder }: CloneApp): string => appFiles.of(folder, ["."]);

/** None without a clone. Throws if the variable names something else. */
export function listApps({
  webarenaInfinity: clone,
}: Pick<Config, "webarenaInfinity">): CloneApp[] {
  if (!clone) return [];
  const root = join(clone, "apps");
  const apps = (existsSync(root) ? readdirSync(root).sort() : [])
    .map((name) => ({ name, folder: join(root, name) }))
    .filter(({ name, folder }) => NAME.test(name) && existsSync(join(folder, "index.html")));
  if (apps.length > 0) return apps;
  throw new EnvironmentError(`${clone} has no apps/NAME/index.html, so it is not such a clone.`);
}

function readTasks(app: CloneApp, file: string, suite: string): CloneTask[] {
  const path = join(app.folder, file);
  if (!existsSync(path)) return [];
  try {
    // An editor may have put a byte order mark in front.
    const tasks = tasksSchema.parse(JSON.parse(readFileSync(path, "utf8").trimStart()));
    return tasks.map(({ id, verify, ...rest }) => ({
      ...rest,
      suite,
      id: `${suite}/${id}`,
      checker: join(app.folder, verify),
    }));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new EnvironmentError(`${path} cannot be read. ${cause}`);
  }
}

export function tasksOf(app: CloneApp): CloneTask[] {
  return [
    ...readTasks(app, GRADED, infinitySuiteName(app.name)),
    ...readTasks(app, FUNCTION, infinitySuiteName(app.name, "function")),
  ];
}

export function findTask(config: Config, id: string): { app: CloneApp; task: CloneTask } {
  const app = listApps(config).find(({ name }) => id.startsWith(`${infinitySuiteName(name)}/`));
  const task = app && tasksOf(app).find((each) => each.id === id);
  if (app && task) return { app, task };
  throw new EnvironmentError(`This worker has no task ${id}. ${infinityKind.workerSetup}`);
}
