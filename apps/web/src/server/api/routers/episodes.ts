import { episodeSchema } from "@tandem/core/agents";
import {
  diagnoseEpisodes,
  episodeOutcomes,
  episodeSortKeys,
  findEpisodeSummary,
  findNextEpisode,
  findPlayer,
  getJson,
  listExperimentEpisodes,
} from "@tandem/db";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { diagnosisSchema } from "../../runs/failures.ts";
import { notFound } from "../errors.ts";
import { byId, lookupText, pageSchema, paging, sortSetting } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const outcome = z.enum(episodeOutcomes).describe("The full reward, some of it, or none.");

const wholeEpisode = episodeSchema.extend({ id: z.string(), stageKey: z.string(), outcome });

const summary = wholeEpisode
  .omit({
    steps: true,
    finalScreen: true,
    failedAttempts: true,
    reflection: true,
    reason: true,
    answer: true,
    changes: true,
    changeCount: true,
  })
  .extend({
    harm: z.boolean().nullable().describe("Null where no state was read."),
    stageTitle: z.string(),
    stepCount: z.int(),
  });

const diagnosis = diagnosisSchema.nullable().describe("Why it fell short. Null for a success.");

const player = {
  agent: z
    .object({
      name: z.string(),
      version: z.int().nullable().describe("Null for an outside agent."),
    })
    .nullable()
    .describe("Null where no named agent played, as in exploring, a control or outside practice."),
  stageTitle: z.string().nullable().describe("Null when it belongs to no run."),
};

const run = byId.shape.id
  .optional()
  .describe("Runs share episodes. By default, names are those of the first.");

const filter = {
  stage: lookupText.optional().describe("A stage's key."),
  task: lookupText.optional(),
  outcome: outcome.optional(),
  sort: sortSetting(episodeSortKeys),
};

export const episodesRouter = router({
  list: route("read", "GET", "/experiments/{id}/episodes", "List a run's episodes")
    .input(byId.extend({ ...filter, ...paging }))
    .output(pageSchema(summary))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      return listExperimentEpisodes(db, input.id, input);
    }),

  next: route(
    "read",
    "GET",
    "/experiments/{id}/episodes/{episode}/next",
    "Find the episode that follows one in a run's list",
  )
    .input(byId.extend({ episode: lookupText, ...filter }))
    .output(z.object({ id: z.string().nullable().describe("Null after the last.") }))
    .query(async ({ ctx: { db }, input }) => {
      await requireExperiment(db, input.id);
      return { id: await findNextEpisode(db, input.id, input.episode, input) };
    }),

  get: route("read", "GET", "/episodes/{id}", "Get an episode, with every step")
    .input(z.strictObject({ id: lookupText, run }))
    .output(wholeEpisode.extend({ diagnosis, ...player }))
    .query(async ({ ctx: { store, db }, input }) => {
      const row = await findEpisodeSummary(db, input.id);
      if (!row) throw notFound(`episode ${input.id}`);
      const diagnoses = await diagnoseEpisodes(db, row.outcome === "success" ? [] : [row.id]);
      const episode = await getJson(store.blobs, row.blob, episodeSchema);
      return {
        ...row,
        ...episode,
        ...(await findPlayer(db, row.stageKey, input.run)),
        harm: episode.harm,
        diagnosis: diagnoses.get(row.id) ?? null,
      };
    }),
});
