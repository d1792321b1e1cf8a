import { openDatabase } from "../lab/database.ts";
import { prepareHome } from "../lab/home.ts";
import { findRunningLab } from "../lab/record.ts";
import { Service } from "../lab/service.ts";
import { workerOptions } from "../lab/services.ts";
import { ensureChromium } from "../programs/chromium.ts";
import { readEnvironment } from "../system/environment.ts";
import { homeFolder } from "../system/folders.ts";
import { untilAborted, watchInterruption } from "../system/interruption.ts";
import { Failure } from "../system/terminal.ts";

export async function worker(): Promise<void> {
  const home = homeFolder();
  const databaseUrl = readEnvironment().DATABASE_URL ?? (await findRunningLab(home))?.databaseUrl;
  if (!databaseUrl) {
    throw new Failure(`No lab is running in ${home}. Start it first, or set DATABASE_URL.`);
  }
  const signal = watchInterruption();
  await prepareHome(home);
  // A wrong address fails here, once, instead of in a worker that restarts for ever.
  await (await openDatabase(home, databaseUrl, signal)).close();

  const service = new Service(workerOptions({ home, databaseUrl }, await ensureChromium(signal)));
  await untilAborted(signal);
  await service.stop();
}
