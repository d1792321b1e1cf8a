import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, parseSettings } from "@tandem/core/common";
import { parseTasks, type SuiteTask } from "@tandem/core/environments";
import { readDocument } from "@tandem/datasets";
import { z } from "zod";
import { FolderHash } from "../../folder-hash.ts";

export const BUILT_IN = fileURLToPath(new URL("../../../apps", import.meta.url));

/** It becomes a host name, and `apps/train` and `apps/test` are taken. */
const APP_NAME = /^(?!(train|test)$)[a-z]([a-z\d-]{0,38}[a-z\d])?$/;
const NOT_CONTENT = /^(\..*|node_modules|venv|__pycache__|.*\.md)$/;

const text = z.string().trim().min(1);
const path = text.startsWith("/", "must start with /");
const pinned = text.regex(/^[@\w][^\s]*@\d+\.\d+\.\d+\S*$/, "must be NAME@VERSION, as in a@1.2.3");

const appSchema = z.strictObject({
  title: text,
  install: z
    .union([text, z.strictObject({ pip: text }), z.strictObject({ npm: z.array(pinned).min(1) })], {
      error: "must be a command, {pip: FILE} or {npm: [NAME@VERSION]}",
    })
    .optional(),
  seed: text.optional(),
  start: text,
  restore: z
    .union([text, z.strictObject({ sqlite: text }), z.strictObject({ post: path })], {
      error: "must be a command, {sqlite: FILE} or {post: /PATH}",
    })
    .optional(),
  state: z.union(
    [
      text,
      z.strictObject({ sqlite: text, collections: z.record(text, text) }),
      z.strictObject({ get: path }),
    ],
    { error: "must be a command, {sqlite: FILE, collections: {NAME: SQL}} or {get: /PATH}" },
  ),
  saved: text.optional(),
  cookies: z.record(text, z.string()).default({}),
});

const parseApp = (document: unknown): z.infer<typeof appSchema> =>
  parseSettings(appSchema, document);

/** An app, as its folder on this worker describes it. */
export interface App extends z.infer<typeof appSchema> {
  name: string;
  folder: string;
  /** Where the browser finds every instance, whatever its port. */
  origin: string;
  /** Of all the folder's files but its tasks. */
  hash: string;
}

export const folderHash = new FolderHash(NOT_CONTENT);

/** The built-in apps' folders, and those in the user's folder of apps. */
export function appFolders(own: string | undefined): { builtIn: string[]; own: string[] } {
  const within = (parent: string): string[] =>
    readdirSync(parent)
      .sort()
      .map((name) => join(parent, name))
      .filter((folder) =>
        ["app.yaml", "suite.yaml"].some((file) => existsSync(join(folder, file))),
      );
  return { builtIn: within(BUILT_IN), own: own && existsSync(own) ? within(own) : [] };
}

/** Throws `InputError`. */
export async function readApp(folder: string): Promise<App> {
  const name = basename(folder);
  if (!APP_NAME.test(name))
    throw InputError.at(
      folder,
      "an app's folder must be named with up to 40 small letters, digits and dashes, and not train or test.",
    );
  const settings = parseApp(await readDocument(join(folder, "app.yaml"), parseApp));
  const files = readdirSync(folder).filter(
    (file) => file !== "suite.yaml" && !NOT_CONTENT.test(file),
  );
  const hash = folderHash.of(folder, files.sort());
  return { ...settings, name, folder, origin: `http://${name}.localhost`, hash };
}

/** Throws `InputError`. */
export const readTasks = async (folder: string): Promise<SuiteTask[]> =>
  parseTasks(await readDocument(join(folder, "suite.yaml"), parseTasks));
