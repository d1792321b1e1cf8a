import type { Database } from "@tandem/db";
import { homeFolder } from "../../../../bin/folders.js";
import { readEnvironment } from "../system/environment.ts";
import { watchInterruption } from "../system/interruption.ts";
import { openDatabase } from "./database.ts";
import { prepareHome } from "./home.ts";
import { findRunningLab, type LabRecord } from "./record.ts";

/** Works on the database of the lab in `TANDEM_HOME`, whether or not that lab is running. */
export async function withDatabase(
  work: (db: Database, running: LabRecord | undefined) => Promise<void>,
): Promise<void> {
  const home = homeFolder();
  await prepareHome(home);
  const running = await findRunningLab(home);
  const databaseUrl = running?.databaseUrl ?? readEnvironment().DATABASE_URL;
  const { store, close } = await openDatabase(home, databaseUrl, watchInterruption());
  try {
    await work(store.db, running);
  } finally {
    await close();
  }
}
