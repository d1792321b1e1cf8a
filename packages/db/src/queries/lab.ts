import type { Database } from "../database.ts";
import { lab } from "../schema/lab.ts";
import { onlyRow } from "./only-row.ts";

export type LabRow = typeof lab.$inferSelect;
export type LabSetup = Pick<LabRow, "version" | "keyFingerprint" | "blobs" | "redis">;

export async function findLab(db: Database): Promise<LabRow | undefined> {
  const [row] = await db.select().from(lab);
  return row;
}

/** Gives the lab its id, if it has none yet. */
export async function ensureLab(db: Database): Promise<LabRow> {
  await db.insert(lab).values({}).onConflictDoNothing();
  return onlyRow(await db.select().from(lab), "lab");
}

export async function recordSetup(db: Database, setup: LabSetup): Promise<void> {
  await db.update(lab).set(setup);
}
