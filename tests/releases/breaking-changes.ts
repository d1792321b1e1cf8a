import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ensureProgram, installerOf } from "../../apps/cli/src/programs/install.ts";
import { capture, probe } from "../../apps/cli/src/system/processes.ts";
import { cacheFolder } from "../../bin/folders.js";

const OASDIFF = "v1.39.0";
/** The minor version that its source asks for. */
const OLDEST_GO = 26;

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

/** The machine's Go if it is new enough, or else conda-forge's. */
function ensureGo(): Promise<string> {
  const prefix = join(cacheFolder(), "go");
  const options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  const wanted = `go-nocgo>=1.${OLDEST_GO}`;
  return ensureProgram({
    name: `Go 1.${OLDEST_GO}`,
    async find() {
      for (const go of ["go", join(prefix, "bin", "go")]) {
        const minor = (await probe([go, "version"]))?.match(/go1\.(\d+)/)?.[1];
        if (Number(minor) >= OLDEST_GO) return go;
      }
      return undefined;
    },
    installers: ["micromamba", "conda"].map((tool) =>
      installerOf(tool, [tool, "create", ...options, "-p", prefix, wanted]),
    ),
    advice: async () => "Put it on the PATH, or install micromamba.",
  });
}

/** It is built from its source. */
async function ensureOasdiff(): Promise<string> {
  const folder = join(cacheFolder(), `oasdiff-${OASDIFF}`);
  const program = join(folder, "oasdiff");
  if (existsSync(program)) return program;
  const go = await ensureGo();
  const install = ["install", "-gcflags=all=-N -l", `github.com/oasdiff/oasdiff@${OASDIFF}`];
  return ensureProgram({
    name: "oasdiff",
    find: async () => (existsSync(program) ? program : undefined),
    installers: [installerOf("Go", ["env", `GOBIN=${folder}`, go, ...install])],
    advice: async () => "Mend what Go reports above, and try again.",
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
