import { InputError, unknownValue } from "@tandem/core/common";
import {
  appOf,
  builtInSuite,
  builtInSuites,
  type OwnSuite,
  type OwnTask,
  ownTaskId,
  ownTasksOf,
  protocolOf,
  requireReachable,
  type Suite,
  siteKind,
  workerKindOf,
} from "@tandem/core/environments";
import { desc, eq, inArray, or, sql } from "drizzle-orm";
import { hashJson } from "../../hash.ts";
import { suiteTasks, suiteVersions } from "../../schema/suites.ts";
import type { Database } from "../../store.ts";
import { lockNames } from "../names/free-name.ts";
import {
  type ArchiveFilter,
  claimName,
  currentName,
  isListed,
  readCurrentName,
} from "../names/name-states.ts";
import { onlyRow } from "../only-row.ts";
import { findSite, resolveSite } from "./sites.ts";
import { findWorkerSuite, listWorkerSuites, resolveWorkerSuite } from "./worker-suites.ts";

export type SuiteVersion = typeof suiteVersions.$inferSelect;

export function identifiedTasks(suite: OwnSuite): { id: string; definition: OwnTask }[] {
  return ownTasksOf(suite).map((definition) => ({
    id: ownTaskId(suite.name, definition.name, hashJson(definition)),
    definition,
  }));
}

/** The workers' suite that an own suite's `site` names, unless a site has that name. Throws `InputError`. */
export async function findAppSuite(db: Database, site: string): Promise<Suite | undefined> {
  const kind = (await findSite(db, site)) ? undefined : workerKindOf(site);
  return kind && resolveWorkerSuite(db, site, kind);
}

/**
 * Makes it the newest version of its name. A renamed suite takes versions under any of its names,
 * and stores them under its first. Throws `InputError` if its site cannot serve it.
 */
export async function addSuite(
  database: Database,
  given: OwnSuite,
  addedBy: string,
): Promise<SuiteVersion> {
  const app = await findAppSuite(database, given.site);
  if (app) appOf(app, "site");
  return database.transaction(async (db) => {
    if (!app) requireReachable(given, (await resolveSite(db, given.site)).origins);
    await lockNames(db, `suite ${given.name}`);
    const name = await readCurrentName(db, "suite", given.name);
    const earlier = await findSuiteVersion(db, name);
    const definition = { ...given, name: earlier?.name === name ? earlier.definition.name : name };
    await db.insert(suiteTasks).values(identifiedTasks(definition)).onConflictDoNothing();
    const rows = await db
      .insert(suiteVersions)
      .values({ id: hashJson(definition), name, definition, addedBy })
      .onConflictDoUpdate({ target: suiteVersions.id, set: { createdAt: sql`now()` } })
      .returning();
    await claimName(db, "suite", name);
    return onlyRow(rows, "new suite");
  });
}

/** The newest version of each name. Without a filter, archived or not. */
export function listOwnSuites(db: Database, filter?: ArchiveFilter): Promise<SuiteVersion[]> {
  return db
    .selectDistinctOn([suiteVersions.name])
    .from(suiteVersions)
    .where(filter && isListed("suite", suiteVersions.name, filter))
    .orderBy(suiteVersions.name, desc(suiteVersions.createdAt));
}

/** By its hash, or else the newest of a name. */
export async function findSuiteVersion(
  db: Database,
  reference: string,
): Promise<SuiteVersion | undefined> {
  const isHash = eq(suiteVersions.id, reference);
  const [version] = await db
    .select()
    .from(suiteVersions)
    .where(or(isHash, eq(suiteVersions.name, currentName("suite", reference))))
    .orderBy(desc(isHash), desc(suiteVersions.createdAt))
    .limit(1);
  return version;
}

/** It has its first name, which keys its boards. */
export async function suiteOf(db: Database, { id, definition }: SuiteVersion): Promise<Suite> {
  const site = await findSite(db, definition.site);
  const app = site ? undefined : workerKindOf(definition.site);
  return {
    name: definition.name,
    hash: id,
    tasks: identifiedTasks(definition).map((task) => task.id),
    protocol: protocolOf(definition),
    maxSteps: definition.maxSteps,
    hasSolutions: definition.tasks.every(({ solution }) => solution),
    site: {
      name: definition.site,
      disposable: (site ?? app)?.disposable ?? false,
      hasReset: Boolean(definition.reset ?? app),
    },
  };
}

/** By its name, or by the hash of a version. Throws `InputError` with the nearest known name. */
export async function resolveSuite(db: Database, reference: string): Promise<Suite> {
  const builtIn = builtInSuite(reference);
  if (builtIn) return builtIn;
  const version = await findSuiteVersion(db, reference);
  if (version) return suiteOf(db, version);
  const kind = workerKindOf(reference);
  if (kind) return resolveWorkerSuite(db, reference, kind);
  const pinned = await findWorkerSuite(db, reference);
  if (pinned) return pinned;
  const all = [builtInSuites(), await listOwnSuites(db), await listWorkerSuites(db)];
  const names = all.flat().map(({ name }) => name);
  throw InputError.at("suite", unknownValue("suite", reference, names));
}

export async function getOwnTask(db: Database, id: string): Promise<OwnTask> {
  const rows = await db.select().from(suiteTasks).where(eq(suiteTasks.id, id));
  return onlyRow(rows, `task ${id}`).definition;
}

/** Those of some texts that are the ids of this lab's own tasks. */
export async function ownTasksAmong(db: Database, texts: readonly string[]): Promise<string[]> {
  const ids = texts.filter((text) => siteKind.taskId.test(text) && !text.includes("\0"));
  const rows = await db
    .select({ id: suiteTasks.id })
    .from(suiteTasks)
    .where(inArray(suiteTasks.id, ids))
    .orderBy(suiteTasks.id);
  return rows.map(({ id }) => id);
}

export async function setSuiteCheck(db: Database, id: string, checkId: string): Promise<void> {
  await db.update(suiteVersions).set({ checkId }).where(eq(suiteVersions.id, id));
}
