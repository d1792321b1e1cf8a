import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ensureProgram, installerOf } from "../../apps/cli/src/programs/install.ts";
import { cacheFolder } from "../../apps/cli/src/system/folders.ts";
import { capture } from "../../apps/cli/src/system/processes.ts";
import { ensureServer } from "../servers.ts";

const OASDIFF = "v1.39.0";

/** Clients are told to expect new values in answers: a new recipe or status is no break. */
const ALLOWED = /^response-.*(enum-value|one-of|any-of)-added$/;
/** To oasdiff this is only news, but a client may well use the field wherever it comes. */
const FORBIDDEN = /^response-optional-property-removed$/;
/** The lesser of its two levels for a break. */
const WARNING = 2;

const changesSchema = z.array(
  z.object({
    id: z.string(),
    level: z.number(),
    text: z.string(),
    operation: z.string().default(""),
    path: z.string().default(""),
  }),
);

/** It is built from its source, with the machine's Go or else conda-forge's. */
async function ensureOasdiff(): Promise<string> {
  const folder = join(cacheFolder(), `oasdiff-${OASDIFF}`);
  const program = join(folder, "oasdiff");
  if (existsSync(program)) return program;
  const go = await ensureServer("go", "go-nocgo");
  const install = ["install", "-gcflags=all=-N -l", `github.com/oasdiff/oasdiff@${OASDIFF}`];
  return ensureProgram({
    name: "oasdiff",
    find: async () => (existsSync(program) ? program : undefined),
    installers: [installerOf("Go", ["env", `GOBIN=${folder}`, go, ...install])],
    advice: async () => "Put a current Go on the PATH, and try again.",
  });
}

/** What would break a client that was written for the first of two OpenAPI documents. */
export async function breakingChanges(released: string, current: string): Promise<string[]> {
  const compare = ["changelog", released, current, "--format=json", "--allow-external-refs=false"];
  return changesSchema
    .parse(JSON.parse(await capture([await ensureOasdiff(), ...compare])))
    .filter(({ id, level }) => (level >= WARNING || FORBIDDEN.test(id)) && !ALLOWED.test(id))
    .map(({ operation, path, text }) => `${operation} ${path}: ${text}`);
}
