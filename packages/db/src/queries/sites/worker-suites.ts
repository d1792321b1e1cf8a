import { setTimeout as sleep } from "node:timers/promises";
import { InputError, unknownValue } from "@tandem/core/common";
import {
  type EnvironmentKind,
  kindOf,
  type Suite,
  type SuiteOffer,
  type WorkerSuite,
} from "@tandem/core/environments";
import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { hashJson } from "../../hash.ts";
import { workerSuites } from "../../schema/suites.ts";
import type { Database } from "../../store.ts";
import { listLiveWorkers, type Worker } from "../scheduling/workers.ts";

/** A worker's first reading of a kind may install a package or open a browser. */
const READING_MS = 120_000;
const LOOK_MS = 250;

const suitesOffered = ({ offers }: Worker): SuiteOffer["suites"] =>
  Object.values(offers).flatMap(({ suites }) => suites);

export const offersSuite = (worker: Worker, hash: string | undefined): boolean =>
  suitesOffered(worker).some((suite) => suite.hash === hash);

/** Keeps this version for the runs that pin it, and makes it the newest of its name. */
export async function saveWorkerSuite(db: Database, definition: WorkerSuite): Promise<string> {
  // These two change no score, and so no board.
  const { heldOut: _, hasSolutions: __, ...scored } = definition;
  const id = hashJson(scored);
  await db
    .insert(workerSuites)
    .values({ id, name: definition.name, definition })
    .onConflictDoUpdate({ target: workerSuites.id, set: { definition, createdAt: sql`now()` } });
  return id;
}

async function newestWhere(db: Database, condition?: SQL): Promise<Suite[]> {
  const rows = await db
    .selectDistinctOn([workerSuites.name])
    .from(workerSuites)
    .where(condition)
    .orderBy(workerSuites.name, desc(workerSuites.createdAt));
  return rows.map(({ id, definition: { version: _, ...suite } }) => ({ ...suite, hash: id }));
}

export async function findWorkerSuite(db: Database, hash: string): Promise<Suite | undefined> {
  return (await newestWhere(db, eq(workerSuites.id, hash)))[0];
}

/** While no worker runs, all that any had, so that a run can be queued for the next. */
function suitesOf(db: Database, live: readonly Worker[]): Promise<Suite[]> {
  const hashes = live.flatMap(suitesOffered).map(({ hash }) => hash);
  return newestWhere(db, live.length > 0 ? inArray(workerSuites.id, hashes) : undefined);
}

export async function listWorkerSuites(db: Database): Promise<Suite[]> {
  return suitesOf(db, await listLiveWorkers(db));
}

/** Waits while a worker reads the kind's suites. Throws `InputError`, saying what to set. */
export async function resolveWorkerSuite(
  db: Database,
  name: string,
  kind: EnvironmentKind,
): Promise<Suite> {
  const deadline = Date.now() + READING_MS;
  for (;;) {
    const live = await listLiveWorkers(db);
    const suites = (await suitesOf(db, live)).filter((each) => kind.reservedNames?.test(each.name));
    const suite = suites.find((each) => each.name === name);
    if (suite) return suite;
    const isReading = live.some(({ offers }) => offers[kind.name]?.isReading);
    if (!isReading) throw InputError.at("suite", whyMissing(name, kind, suites, live));
    if (Date.now() > deadline)
      throw InputError.at("suite", `a worker is still preparing "${name}". Try again in a minute.`);
    await sleep(LOOK_MS);
  }
}

function whyMissing(
  name: string,
  kind: EnvironmentKind,
  others: readonly Suite[],
  live: readonly Worker[],
): string {
  const names = others.map((other) => other.name);
  const problems = live.flatMap(({ host, offers }) =>
    (offers[kind.name]?.problems ?? []).map((problem) => `The worker on ${host} says: ${problem}`),
  );
  const missing =
    names.length > 0 ? unknownValue("suite", name, names) : `no worker has the suite "${name}".`;
  return [missing, kind.workerSetup, ...new Set(problems)].join(" ");
}

/** A worker whose files have a task. Nothing if any worker will do, or none has it. */
export async function findWorkerFor(db: Database, task: string): Promise<string | undefined> {
  const kind = kindOf(task);
  const live = kind.workerSetup ? await listLiveWorkers(db) : [];
  if (live.length < 2) return undefined;
  const hashes = live
    .flatMap(({ offers }) => offers[kind.name]?.suites ?? [])
    .map(({ hash }) => hash);
  const sources = await db
    .select({ id: workerSuites.id })
    .from(workerSuites)
    .where(
      and(
        inArray(workerSuites.id, hashes),
        sql`(${workerSuites.definition} -> 'tasks')::jsonb ? ${task}`,
      ),
    );
  const having = live.filter((worker) => sources.some(({ id }) => offersSuite(worker, id)));
  return having.length < live.length ? having[0]?.id : undefined;
}
