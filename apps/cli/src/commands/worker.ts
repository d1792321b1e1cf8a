import { openStore } from "@tandem/db";
import { readStoreSettings } from "@tandem/db/settings";
import { joinLab } from "@tandem/db/workers";
import { homeFolder } from "../../../../bin/folders.js";
import manifest from "../../../../package.json" with { type: "json" };
import { prepareHome } from "../lab/home.ts";
import { findRunningLab } from "../lab/record.ts";
import { Service } from "../lab/service.ts";
import { joinedWorkerOptions } from "../lab/services.ts";
import { ensureChromium } from "../programs/chromium.ts";
import { readEnvironment } from "../system/environment.ts";
import { untilAborted, watchInterruption } from "../system/interruption.ts";
import { Failure } from "../system/terminal.ts";

export async function worker(): Promise<void> {
  const home = homeFolder();
  const settings = readStoreSettings();
  const databaseUrl = readEnvironment().DATABASE_URL ?? (await findRunningLab(home))?.databaseUrl;
  if (!databaseUrl) {
    throw new Failure(`No lab is running in ${home}. Start it first, or set DATABASE_URL.`);
  }
  await prepareHome(home);
  // A wrong setting fails here, once. The database is the lab's to migrate, not a worker's.
  const store = openStore({ databaseUrl, home, ...settings });
  await joinLab(store, manifest.version).finally(() => store.close());

  const signal = watchInterruption();
  const chromium = await ensureChromium(signal);
  const service = new Service(joinedWorkerOptions({ home, databaseUrl }, chromium));
  await untilAborted(signal);
  await service.stop();
}
