import { processLogger } from "@tandem/db/log";
import { readConfig } from "./config.ts";
import { startWorker } from "./worker.ts";

const logger = processLogger("worker");
const starting = startWorker(readConfig(), logger);

let stopping = false;
async function stop(): Promise<void> {
  if (stopping) return;
  stopping = true;
  await (await starting).stop();
  process.exit(0);
}

for (const event of ["SIGINT", "SIGTERM", "SIGHUP", "disconnect"]) process.on(event, stop);
// The parent may have gone while the modules loaded.
if (process.connected === false) await stop();
await starting;
