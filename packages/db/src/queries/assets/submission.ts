import { InputError } from "@tandem/core/common";
import { isFinished, scoreSettingsSchema } from "@tandem/core/experiments";
import { and, eq, inArray } from "drizzle-orm";
import { z } from "zod";
import { experiments } from "../../schema/experiments.ts";
import { results } from "../../schema/results.ts";
import type { Database } from "../../store.ts";
import { checkEntryName } from "../boards/entry-names.ts";
import { deleteExperiment } from "../runs/deletion.ts";
import { type Experiment, findExperiment } from "../runs/experiments.ts";
import { setArchived } from "../runs/notes.ts";
import { type AssetFinder, type Dependant, some } from "./asset.ts";

/** Whose predictions a run scores, and when those were sent. */
function originOf({ settings, owner, createdAt }: Experiment): { owner: string; sent: string } {
  const { original } = scoreSettingsSchema.parse(settings);
  return {
    owner: original?.owner ?? owner,
    sent: original?.submittedAt ?? createdAt.toISOString(),
  };
}

/** The run that first scored the same sending of predictions, and those that scored it again. */
async function listScorings(db: Database, run: Experiment): Promise<Experiment[]> {
  const namesakes = await db
    .select()
    .from(experiments)
    .where(and(eq(experiments.recipe, "score"), eq(experiments.name, run.name)));
  const origin = JSON.stringify(originOf(run));
  return namesakes.filter((each) => JSON.stringify(originOf(each)) === origin);
}

/** A submission has no versions: its id means it, with its re-scorings. */
export const findSubmissionAsset: AssetFinder = async (db, id) => {
  const run = z.validate(z.uuid(), id) ? await findExperiment(db, id) : undefined;
  if (run?.recipe !== "score") return undefined;
  const { selection, agent } = scoreSettingsSchema.parse(run.settings);
  const scorings = await listScorings(db, run);
  const ids = scorings.map((each) => each.id);
  const unfinished = scorings.filter(({ status }) => !isFinished(status));
  const holder = { owner: originOf(run).owner, name: run.submittedBy };
  function requireScored(): void {
    if (unfinished.length === 0) return;
    throw InputError.at("id", "is still being scored. Cancel that, or let it end, first.");
  }
  return {
    name: run.name,
    holder,
    async rename(to) {
      requireScored();
      if (agent) throw InputError.at("to", "this result goes by its agent's name. Rename that.");
      const entry = { name: to, dataset: selection.dataset };
      if (await checkEntryName(db, entry, holder, "to")) {
        throw InputError.at("to", "another submission on this dataset has this name.");
      }
      await db.update(experiments).set({ name: to }).where(inArray(experiments.id, ids));
      await db.update(results).set({ entrant: to }).where(inArray(results.experimentId, ids));
    },
    async setArchived(archived) {
      if (archived) requireScored();
      for (const each of ids) await setArchived(db, each, archived);
    },
    async planRemoval() {
      const scores = await db.$count(results, inArray(results.experimentId, ids));
      return {
        dependants: unfinished.map(({ id, name }): Dependant => ({ kind: "run", id, name })),
        removes: [
          ...some(ids.length, "run", " that scored these predictions"),
          ...some(scores, "result", ". An earlier one under this name ranks again"),
        ],
        async carryOut() {
          for (const each of ids) await deleteExperiment(db, each);
        },
      };
    },
  };
};
