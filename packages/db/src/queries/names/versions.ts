import { desc, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { datasetNames } from "../../schema/datasets.ts";
import { agents, models } from "../../schema/models.ts";
import type { VersionedKind } from "../../schema/names.ts";
import { suiteVersions } from "../../schema/suites.ts";
import type { Database } from "../../store.ts";

/** One of the things that a name has meant. */
export interface Version {
  name: string;
  id: string;
  /** Means this version for good, wherever a name is taken: `NAME@2`, or an id. */
  reference: string;
  createdAt: Date;
}

const numbered = ({ name, version }: typeof agents | typeof datasetNames): SQL<string> =>
  sql`${name} || '@' || ${version}`;

const sources = {
  agent: { table: agents, id: agents.id, reference: numbered(agents), time: agents.requestedAt },
  dataset: {
    table: datasetNames,
    id: datasetNames.datasetId,
    reference: numbered(datasetNames),
    time: datasetNames.createdAt,
  },
  suite: {
    table: suiteVersions,
    id: suiteVersions.id,
    reference: suiteVersions.id,
    time: suiteVersions.createdAt,
  },
  model: { table: models, id: models.id, reference: models.id, time: models.createdAt },
};

export const startsWith = (text: SQLWrapper, start: string): SQL =>
  sql`starts_with(${text}, ${start})`;

/** Of each name, the version that it means comes first. */
export function listVersions(
  db: Database,
  kind: VersionedKind,
  of: { names: readonly string[] } | { start: string },
): Promise<Version[]> {
  const { table, id, reference, time } = sources[kind];
  return db
    .select({
      name: sql<string>`${table.name}`,
      id: sql<string>`${id}`,
      reference: sql<string>`${reference}`,
      createdAt: table.createdAt,
    })
    .from(table)
    .where(
      "start" in of
        ? startsWith(table.name, of.start)
        : sql`${table.name} = any(${sql.param(of.names)})`,
    )
    .orderBy(desc(time), desc(table.createdAt));
}

export async function withVersions<Row extends { name: string | null }>(
  db: Database,
  kind: VersionedKind,
  rows: readonly Row[],
): Promise<(Row & { versions: Version[] })[]> {
  const versions = await listVersions(db, kind, { names: rows.flatMap(({ name }) => name ?? []) });
  return rows.map((row) => ({
    ...row,
    versions: versions.filter(({ name }) => name === row.name),
  }));
}

/** `NAME@2` is one version. Anything else is a name. */
export function parseReference(reference: string): { name: string; version?: number } {
  const [, name = reference, version] = reference.match(/^(.+)@(\d{1,9})$/) ?? [];
  return { name, version: version === undefined ? undefined : Number(version) };
}
