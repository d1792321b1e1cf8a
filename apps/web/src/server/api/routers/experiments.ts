import { statuses } from "@tandem/core/lab";
import { choreNames, recipeNames } from "@tandem/core/recipes";
import { endExperiment, listExperiments, resumeExperiment, submitExperiment } from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { experimentSchema, viewExperiment, withProgress } from "../../runs/experiment-view.ts";
import { byId, pageSchema, paging } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const filter = {
  status: z.enum(statuses).optional(),
  recipe: z.enum([...recipeNames, ...choreNames]).optional(),
};

export const experimentsRouter = router({
  submit: route("run experiments", "POST", "/experiments", "Launch an experiment")
    // Its recipe checks it, and names the nearest valid value.
    .input(z.looseObject({}))
    .output(experimentSchema)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      const { id } = await submitExperiment(store, input, caller.name);
      return viewExperiment(store.db, id);
    }),

  list: route("read", "GET", "/experiments", "List experiments, newest first")
    .input(z.strictObject({ ...filter, ...paging }))
    .output(pageSchema(experimentSchema))
    .query(async ({ ctx: { store }, input }) => {
      const page = await listExperiments(store.db, input);
      return { ...page, items: await withProgress(store.db, page.items) };
    }),

  get: route("read", "GET", "/experiments/{id}", "Get an experiment, with its progress")
    .input(byId)
    .output(experimentSchema)
    .query(({ ctx, input }) => viewExperiment(ctx.store.db, input.id)),

  cancel: route("run experiments", "POST", "/experiments/{id}/cancel", "Cancel an experiment")
    .input(byId)
    .output(experimentSchema)
    .mutation(async ({ ctx: { store }, input }) => {
      const ended = await endExperiment(store.db, input.id, { status: "cancelled" });
      const experiment = await viewExperiment(store.db, input.id);
      if (ended || experiment.status === "cancelled") return experiment;
      const message = `It has already ${experiment.status}, so there is nothing to cancel.`;
      throw new TRPCError({ code: "CONFLICT", message });
    }),

  resume: route("run experiments", "POST", "/experiments/{id}/resume", "Resume an experiment")
    .input(byId)
    .output(experimentSchema)
    .mutation(async ({ ctx: { store }, input }) => {
      const resumed = await resumeExperiment(store, input.id);
      const experiment = await viewExperiment(store.db, input.id);
      if (resumed) return experiment;
      const message =
        experiment.recipe === "import"
          ? "An import's files are removed when it ends, so it cannot resume. Import them again."
          : `Only a failed or cancelled experiment resumes. Its status is ${experiment.status}.`;
      throw new TRPCError({ code: "CONFLICT", message });
    }),
});
