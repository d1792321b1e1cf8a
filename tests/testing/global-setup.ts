import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import { storeVariables } from "@tandem/db/settings";
import { holdCluster } from "../../apps/cli/src/cluster/cluster.ts";
import { chooseOwner } from "../../apps/cli/src/cluster/owner.ts";
import { prepareHome } from "../../apps/cli/src/lab/home.ts";
import { ensureChromium } from "../../apps/cli/src/programs/chromium.ts";
import { apt, ensureProgram } from "../../apps/cli/src/programs/install.ts";
import { ensurePostgres } from "../../apps/cli/src/programs/postgres.ts";
import { probe } from "../../apps/cli/src/system/processes.ts";
import { checkout } from "../../bin/folders.js";

/** The examples' tests run it, and the trainer is installed with its venv module. */
export async function ensurePython(): Promise<void> {
  await ensureProgram({
    name: "Python",
    find: () => probe(["python3", "-c", "import ensurepip, sys; print(sys.executable)"]),
    installers: [apt("python3-venv")],
    advice: async () => "Run: sudo apt-get install python3-venv",
  });
}

/** Gives this test run a PostgreSQL server of its own, and Chromium. */
export default async function setUp(): Promise<() => Promise<void>> {
  // Not under TMPDIR, which PostgreSQL's user may be unable to enter.
  const home = await mkdtemp("/tmp/tandem-postgres-");
  await prepareHome(home);
  process.env.TANDEM_CHROMIUM = await ensureChromium();
  // Tests look for leftover processes with it, and small Debian images lack it.
  await ensureProgram({
    name: "ps",
    find: () => probe(["sh", "-c", "command -v ps"]),
    installers: [apt("procps")],
    advice: async () => "Run: sudo apt-get install procps",
  });
  await ensurePython();
  const cluster = await holdCluster({ home, disposable: true });

  process.env.TANDEM_TEST_POSTGRES = cluster.databaseUrl;
  process.env.TANDEM_POSTGRES = await ensurePostgres({ owner: await chooseOwner() });
  process.env.TANDEM_CACHE = join(checkout, "node_modules", ".cache", "tandem");
  process.env.ORT_DISABLE_TELEMETRY = "1";
  // A developer's own lab must stay out of reach.
  const addresses = ["DATABASE_URL", "TANDEM_URL", "TANDEM_TOKEN", "TANDEM_PUBLIC_URL"];
  for (const name of [...addresses, ...storeVariables, "TANDEM_LOGS"]) delete process.env[name];
  return async () => {
    await cluster.release();
    await rm(home, { recursive: true, force: true });
  };
}
