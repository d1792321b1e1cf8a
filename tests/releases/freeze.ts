import { existsSync } from "node:fs";
import { cp, mkdir, rm, stat, writeFile } from "node:fs/promises";
import { homedir, hostname } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { readArchive } from "../../apps/cli/src/backup/archive.ts";
import { checkout } from "../../bin/folders.js";
import release from "../../package.json" with { type: "json" };
import { temporaryFolder } from "../testing/command.ts";
import { startDepot } from "../testing/own-site.ts";
import { furnish, mustRun } from "./furnish.ts";
import { bearer, startHomeLab } from "./home-lab.ts";
import { releasesFolder } from "./releases.ts";

// `npm run freeze`: stores this version's API and a small lab, which later versions must honour.

/** It is committed with every release. Most of it is the networks of the two agents with skills. */
const MOST_BYTES = 4_000_000;

const target = join(releasesFolder, release.version);
if (existsSync(target) && !process.argv.includes("--unreleased")) {
  console.error(
    `Version ${release.version} is frozen. Raise the version, or if nobody has it yet, add: -- --unreleased`,
  );
  process.exit(2);
}

/** The lab is committed, so it must tell nothing of the machine that made it. */
async function refuseTraces(backup: string, traces: string[]): Promise<void> {
  for await (const { name, content } of readArchive(backup, () => undefined)) {
    const text = Buffer.from(content[0] === 0x1f ? gunzipSync(content) : content).toString();
    const trace = traces.find((each) => text.includes(each));
    if (trace) throw new Error(`${name} holds ${trace}`);
  }
}

// The developer's own lab and its stores stay out of reach.
for (const name of Object.keys(process.env)) {
  if (/^(DATABASE_URL|REDIS_URL|S3_|AUTH_SECRET|TANDEM_(URL|TOKEN|PUBLIC|ENCRYPTION))/.test(name)) {
    delete process.env[name];
  }
}
const [scratch, depot] = await Promise.all([temporaryFolder(), startDepot()]);
const env = { TANDEM_HOME: join(scratch, "home") };
const made = join(scratch, "release");
try {
  await mkdir(made);
  const lab = await startHomeLab(env);
  try {
    const facts = await furnish(lab, { env, scratch, depot: depot.origin });
    const api = await lab.api(bearer(facts.tokens.admin), "/openapi.json");
    await writeFile(join(made, "facts.json"), `${JSON.stringify(facts)}\n`);
    await writeFile(join(made, "openapi.json"), `${JSON.stringify(api)}\n`);
  } finally {
    await lab.stop();
  }
  const backup = join(made, "lab.tar");
  await mustRun(["prune", "--keep-hours", "0"], env);
  await mustRun(["backup", backup], env);
  await refuseTraces(backup, [scratch, checkout, `${homedir()}/`, JSON.stringify(hostname())]);
  const { size } = await stat(backup);
  if (size > MOST_BYTES) throw new Error(`The stored lab has grown to ${size} bytes`);
  await cp(made, target, { recursive: true });
  console.log(`Froze version ${release.version} in ${target}. Its lab has ${size} bytes.`);
} finally {
  depot.stop();
  await rm(scratch, { recursive: true, force: true });
}
