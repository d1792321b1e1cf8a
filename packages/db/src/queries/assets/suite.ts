import { requireSuiteName } from "@tandem/core/environments";
import { and, eq, inArray, isNotNull, isNull } from "drizzle-orm";
import { datasets } from "../../schema/datasets.ts";
import { entries, outsideEpisodes } from "../../schema/outside.ts";
import { suiteTasks, suiteVersions } from "../../schema/suites.ts";
import { findSuiteVersion, identifiedTasks, type SuiteVersion } from "../sites/suites.ts";
import { type AssetFinder, type Dependant, some, versionedAsset } from "./asset.ts";
import { mentions, traceRemoval } from "./traces.ts";

const taskIdsOf = (versions: readonly SuiteVersion[]): string[] =>
  versions.flatMap(({ definition }) => identifiedTasks(definition).map(({ id }) => id));

/** Only a team's own suites are assets. */
export const findSuiteAsset: AssetFinder = async (db, reference) => {
  const version = await findSuiteVersion(db, reference);
  if (!version) return undefined;
  const { name } = version;
  const isNamed = eq(suiteVersions.name, name);
  return versionedAsset(db, "suite", {
    name,
    // Definitions keep the first name, since tasks' ids and boards' keys are made from it.
    async rename(to) {
      requireSuiteName(to, "to");
      await db.update(suiteVersions).set({ name: to }).where(isNamed);
    },
    async planRemoval() {
      const isMeant = reference === version.id ? eq(suiteVersions.id, version.id) : isNamed;
      const meant = await db.select().from(suiteVersions).where(isMeant);
      const ids = meant.map(({ id }) => id);
      const taskIds = taskIdsOf(meant);
      const traces = await traceRemoval(db, ids, { recipe: "check-suite", noun: "check" });
      const playing = await db
        .select({ id: outsideEpisodes.id, name: outsideEpisodes.task })
        .from(outsideEpisodes)
        .where(and(inArray(outsideEpisodes.task, taskIds), isNotNull(outsideEpisodes.expiresAt)));
      const isEntry = mentions(entries.suite, ids);
      const unfinished = await db.$count(entries, and(isEntry, isNull(entries.completedAt)));
      const forbids = meant.some(({ definition }) =>
        Object.values(definition.forbidden).some((list) => list.length > 0),
      );
      return {
        dependants: [
          ...traces.dependants,
          ...playing.map((episode): Dependant => ({ kind: "episode", ...episode })),
        ],
        removes: [
          ...some(ids.length, "version", " of the suite"),
          ...(forbids ? ["Its forbidden controls and URLs, which bind tasks on its site"] : []),
          ...(unfinished > 0 ? ["The unfinished entries of outside agents"] : []),
          ...traces.removes,
        ],
        async carryOut() {
          await traces.carryOut();
          await db.delete(entries).where(isEntry);
          await db.delete(suiteVersions).where(isMeant);
          // The replay judge opens the tasks that a dataset was recorded on.
          const recorded = await db.select({ tasks: datasets.tasks }).from(datasets);
          const needed = new Set([
            ...taskIdsOf(await db.select().from(suiteVersions)),
            ...recorded.flatMap(({ tasks }) => tasks),
          ]);
          const unused = taskIds.filter((id) => !needed.has(id));
          await db.delete(suiteTasks).where(inArray(suiteTasks.id, unused));
        },
      };
    },
  });
};
