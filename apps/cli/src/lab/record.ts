import { rm } from "node:fs/promises";
import { join } from "node:path";
import { readIfPresent, writeAtomically } from "@tandem/db/files";
import { z } from "zod";
import { identify, isAlive } from "../../../../bin/lock.js";

const recordSchema = z.object({
  /** The process that runs the lab. */
  identity: z.string(),
  /** Reaches it from this machine. */
  url: z.string(),
  /** What links start with. */
  publicUrl: z.string(),
  token: z.string(),
  databaseUrl: z.string(),
  /** It runs only for as long as one command needs it. */
  temporary: z.boolean(),
});

/** What a running lab leaves in its home, for other commands to find it by. */
export type LabRecord = z.infer<typeof recordSchema>;

const recordPath = (home: string): string => join(home, "run", "lab.json");

export async function findRunningLab(home: string): Promise<LabRecord | undefined> {
  const text = await readIfPresent(recordPath(home));
  const record = text ? recordSchema.parse(JSON.parse(text)) : undefined;
  return record && isAlive(record.identity) ? record : undefined;
}

/** Returns the way to withdraw it. */
export async function announceLab(
  home: string,
  lab: Omit<LabRecord, "identity">,
): Promise<() => Promise<void>> {
  const record = { ...lab, identity: identify(process.pid) };
  await writeAtomically(recordPath(home), JSON.stringify(record), { isPrivate: true });
  return () => rm(recordPath(home), { force: true });
}
