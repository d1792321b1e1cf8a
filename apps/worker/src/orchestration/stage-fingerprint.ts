import type { StageFingerprint, WorkerFingerprint } from "@tandem/core/experiments";
import {
  type Database,
  hashJson,
  listExternalModels,
  type Resource,
  readsUploads,
} from "@tandem/db";
import { runtimeOf, runtimes } from "../environments/runtimes.ts";

interface Request {
  experimentId: string;
  operation: string;
  input: unknown;
}

/** The tasks that a job or a stage plays. Null for none, and empty if they are not known. */
type Played = readonly string[] | null;

/** The ids of stored models derive from this, so its form never changes. */
export function requestKeyOf(operation: string, input: unknown): string {
  return hashJson([operation, 1, input]);
}

/** Its weights are on a hub, so no fingerprint covers them. */
const namesSegmenter = (input: unknown): boolean =>
  JSON.stringify(input).includes('"marks":"segmenter"');

/** All that a stage's result depends on besides its input. What cannot be hashed keeps it to one run. */
export async function fingerprintOf(
  db: Database,
  { experimentId: run, operation, input }: Request,
  played: Played,
  worker: WorkerFingerprint,
): Promise<StageFingerprint> {
  // One worker has the files, whatever its code.
  if (readsUploads(operation)) return { run };
  const kinds = played?.length === 0 ? Object.values(runtimes) : (played ?? []).map(runtimeOf);
  const hashed: StageFingerprint = { code: worker.code };
  for (const { fingerprint: part } of kinds) if (part) hashed[part.name] = worker[part.name];
  const isUnhashed =
    kinds.some(({ fingerprint: part }) => !part || part.isPartial) || namesSegmenter(input);
  // No later run reads such a stage, so a worker with another browser may help, or have the only GPU.
  if (isUnhashed || (await listExternalModels(db, input)).length > 0) return { ...hashed, run };
  return played ? { ...hashed, browser: worker.browser } : hashed;
}

export async function endpointsOf(db: Database, input: unknown): Promise<Resource[]> {
  const models = await listExternalModels(db, input);
  const names = models.flatMap(({ backend, name }) => (backend === "endpoint" && name) || []);
  return [...new Set(names)].sort().map((name) => ({ kind: "endpoint", name }));
}

export async function sitesOf(db: Database, played: Played): Promise<Resource[]> {
  const places = new Map<string, number>();
  for (const id of played ?? []) {
    const site = await runtimeOf(id).siteOf?.(db, id);
    if (site) places.set(site.name, Math.min(site.places, places.get(site.name) ?? site.places));
  }
  return [...places].map(([name, most]) => ({ kind: "site", name, places: most }));
}
