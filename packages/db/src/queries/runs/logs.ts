import { hashJson } from "../../hash.ts";
import { type LogLevel, logs } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";

export async function addLog(
  db: Database,
  experimentId: string,
  level: LogLevel,
  message: string,
): Promise<void> {
  await db.insert(logs).values({ experimentId, level, message });
}

/** Adds a line unless the experiment's log already has it. */
export async function addLogOnce(
  db: Database,
  experimentId: string,
  level: LogLevel,
  message: string,
): Promise<void> {
  await db
    .insert(logs)
    .values({ experimentId, level, message, onceKey: hashJson(message) })
    .onConflictDoNothing();
}
