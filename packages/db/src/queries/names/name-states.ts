import { and, eq, gt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { archivedNames, formerNames, type VersionedKind } from "../../schema/names.ts";
import type { Database } from "../../store.ts";

const rowOf = (
  table: typeof archivedNames | typeof formerNames,
  kind: VersionedKind,
  name: string | SQLWrapper,
): SQL | undefined => and(eq(table.kind, kind), eq(table.name, name));

/** What a name was renamed to, or else itself. With `since`, only a later rename counts. */
export function currentName(
  kind: VersionedKind,
  name: string,
  since?: Date | SQLWrapper,
): SQL<string> {
  const isIt = and(rowOf(formerNames, kind, name), since && gt(formerNames.createdAt, since));
  return sql`coalesce((select ${formerNames.renamedTo} from ${formerNames} where ${isIt}), ${name})`;
}

export async function readCurrentName(
  db: Database,
  ...asked: Parameters<typeof currentName>
): Promise<string> {
  const rows = await db.select({ name: currentName(...asked) }).from(sql`(select) as one`);
  return rows[0]?.name ?? asked[1];
}

/** A list shows either the archived names or the others. */
export interface ArchiveFilter {
  archived?: boolean;
}

export function isListed(
  kind: VersionedKind,
  name: SQLWrapper,
  { archived = false }: ArchiveFilter,
): SQL {
  return sql`exists (select from ${archivedNames} where ${rowOf(archivedNames, kind, name)}) = ${archived}`;
}

export async function isArchived(
  db: Database,
  kind: VersionedKind,
  name: string,
): Promise<boolean> {
  return (await db.$count(archivedNames, rowOf(archivedNames, kind, name))) > 0;
}

export async function setNameArchived(
  db: Database,
  kind: VersionedKind,
  name: string,
  archived: boolean,
): Promise<void> {
  if (archived) await db.insert(archivedNames).values({ kind, name }).onConflictDoNothing();
  else await db.delete(archivedNames).where(rowOf(archivedNames, kind, name));
}

/** For whoever adds a version under a name: that must neither be out of sight nor lead elsewhere. */
export async function claimName(db: Database, kind: VersionedKind, name: string): Promise<void> {
  await setNameArchived(db, kind, name, false);
  await db.delete(formerNames).where(rowOf(formerNames, kind, name));
}

const leadsTo = (kind: VersionedKind, name: string): SQL | undefined =>
  and(eq(formerNames.kind, kind), eq(formerNames.renamedTo, name));

export async function recordRename(
  db: Database,
  kind: VersionedKind,
  name: string,
  renamedTo: string,
): Promise<void> {
  await claimName(db, kind, renamedTo);
  await db
    .update(archivedNames)
    .set({ name: renamedTo })
    .where(rowOf(archivedNames, kind, name));
  await db.update(formerNames).set({ renamedTo }).where(leadsTo(kind, name));
  await db.insert(formerNames).values({ kind, name, renamedTo });
}

/** For a name whose last version has been deleted. */
export async function forgetName(db: Database, kind: VersionedKind, name: string): Promise<void> {
  await setNameArchived(db, kind, name, false);
  await db.delete(formerNames).where(leadsTo(kind, name));
}
