import { groupBy } from "@tandem/core/common";
import { givesName, givesNames, type NamingRun } from "@tandem/core/experiments";
import { and } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import type { VersionedKind } from "../../schema/names.ts";
import type { Database } from "../../store.ts";
import { isUnfinished } from "../runs/experiments.ts";
import { freeName, stemOf } from "./free-name.ts";
import { listVersions, startsWith, type Version } from "./versions.ts";

const KINDS_THAT_RUNS_NAME = ["agent", "dataset"] as const;
/** A sweep may take hundreds of names. */
const MOST_NOTICES = 5;

export const takenNotice = (kind: VersionedKind, { name, reference }: Version): string =>
  `There is already ${kind === "agent" ? "an" : "a"} ${kind} named "${name}". The name passes to the new version, and the earlier one stays as ${reference}.`;

/** What adding a version under this name would do. Null if the name is free. */
export async function noticeOfName(
  db: Database,
  kind: VersionedKind,
  name: string,
): Promise<string | null> {
  const [current] = await listVersions(db, kind, { names: [name] });
  return current ? takenNotice(kind, current) : null;
}

/** The runs that have yet to give their names, among those whose own starts so. */
export async function listNamingRuns(
  db: Database,
  start: string,
): Promise<(typeof experiments.$inferSelect)[]> {
  const runs = await db
    .select()
    .from(experiments)
    .where(and(isUnfinished, startsWith(experiments.name, start)));
  return runs.filter(givesNames);
}

/** What the names of agents and datasets that start so mean now. */
async function listCurrent(
  db: Database,
  start: string,
): Promise<(Version & { kind: (typeof KINDS_THAT_RUNS_NAME)[number] })[]> {
  const current = [];
  for (const kind of KINDS_THAT_RUNS_NAME) {
    const byName = groupBy(await listVersions(db, kind, { start }), ({ name }) => name);
    for (const [newest] of byName.values()) if (newest) current.push({ ...newest, kind });
  }
  return current;
}

/** What a run or an import would do to the names of agents and datasets. Null if all are free. */
export async function noticeOfRun(db: Database, run: NamingRun): Promise<string | null> {
  const rivals = (await listNamingRuns(db, run.name)).filter(
    (other) =>
      other.name === run.name &&
      KINDS_THAT_RUNS_NAME.some((kind) =>
        [run.name, `${run.name} ()`].some(
          (name) => givesName(run, kind, name) && givesName(other, kind, name),
        ),
      ),
  );
  const taken = (await listCurrent(db, run.name)).filter(({ kind, name }) =>
    givesName(run, kind, name),
  );
  const notices = [
    ...taken.map((version) => takenNotice(version.kind, version)),
    ...rivals.map(
      ({ submittedBy }) =>
        `${submittedBy} has an unfinished run named "${run.name}". What it makes will be an earlier version.`,
    ),
  ];
  const more = notices.length > MOST_NOTICES ? [`And ${notices.length - MOST_NOTICES} more.`] : [];
  return [...notices.slice(0, MOST_NOTICES), ...more].join("\n") || null;
}

/** The run's name, with a number if another run has it, or if it would take one over. */
export async function freeRunName(db: Database, run: NamingRun): Promise<string> {
  const start = stemOf(run.name);
  const { name, recipe } = experiments;
  const runs = await db.select({ name, recipe }).from(experiments).where(startsWith(name, start));
  // A submission or a finished import holds no name: only what it has named does.
  const rivals = runs.filter((other) => other.recipe === run.recipe && run.recipe !== "import");
  const held = new Set([...rivals, ...(await listNamingRuns(db, start))].map((each) => each.name));
  const current = await listCurrent(db, start);
  return freeName(
    run.name,
    (free) =>
      held.has(free) ||
      current.some((each) => givesName({ ...run, name: free }, each.kind, each.name)),
  );
}
