import { groupBy, sum } from "@tandem/core/common";
import { isFinished, statuses } from "@tandem/core/experiments";
import { countExperimentEpisodes, listStageActivity, pageOf } from "@tandem/db";
import { z } from "zod";
import { requireExperiment } from "../../runs/experiment-view.ts";
import { liveViewOf, liveViewSchema } from "../../runs/live-view.ts";
import { stageStatus } from "../../runs/progress.ts";
import { busySeconds, stageFraction } from "../../runs/time-left.ts";
import { byId, pageSchema, paging, scopeSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const stageSchema = z.object({
  key: z.string(),
  scope: scopeSchema,
  title: z.string(),
  operation: z.string(),
  status: z.enum(statuses),
  reused: z.boolean().describe("An earlier experiment had already finished it."),
  fraction: z.number(),
  seconds: z.number().describe("How long its jobs have been at work."),
  jobCount: z.int(),
  succeededJobs: z.int(),
  episodeCount: z.int(),
  tasks: z.array(z.string()).describe("The tasks of its episodes."),
});

export const stagesRouter = router({
  list: route("read", "GET", "/experiments/{id}/stages", "List the stages that a run has reached")
    .input(byId.extend(paging))
    .output(pageSchema(stageSchema))
    .query(async ({ ctx: { db }, input }) => {
      const [experiment, stages, counts] = await Promise.all([
        requireExperiment(db, input.id),
        listStageActivity(db, [input.id]),
        countExperimentEpisodes(db, input.id),
      ]);
      const countsByStage = groupBy(counts, ({ stageKey }) => stageKey);
      const all = stages.map((stage) => {
        const byTask = countsByStage.get(stage.key) ?? [];
        return {
          ...stage,
          status: stageStatus(stage, experiment.status),
          fraction: stageFraction(stage),
          seconds: busySeconds(stage.spans),
          episodeCount: sum(byTask.map(({ count }) => count)),
          tasks: byTask.map(({ task }) => task),
        };
      });
      return pageOf(all, input);
    }),

  live: route(
    "read",
    "GET",
    "/experiments/{id}/live",
    "Get a run's current screen and score so far",
  )
    .input(byId)
    .output(
      z.object({
        stage: liveViewSchema.nullable().describe("Null unless it is unfinished and has played."),
      }),
    )
    .query(async ({ ctx: { db }, input }) => {
      const { id, status } = await requireExperiment(db, input.id);
      return { stage: isFinished(status) ? null : await liveViewOf(db, id) };
    }),
});
