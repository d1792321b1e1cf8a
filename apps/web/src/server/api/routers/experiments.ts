import { recipeNames, statuses, systemRecipeNames, withChanges } from "@tandem/core/experiments";
import {
  deleteExperiment,
  describeDeletion,
  endExperiment,
  experimentSortKeys,
  freeRunName,
  listExperiments,
  listRunFacets,
  resumeExperiment,
  submitExperiment,
} from "@tandem/db";
import { z } from "zod";
import {
  experimentSchema,
  requireExperiment,
  viewExperiment,
  withProgress,
} from "../../runs/experiment-view.ts";
import { outlineOf, outlineSchema } from "../../runs/outline.ts";
import {
  cloneName,
  cloneOf,
  documentForm,
  documentOf,
  documentSchema,
  pinSchema,
  pinsOf,
} from "../../runs/run-document.ts";
import { conflict } from "../errors.ts";
import {
  archiveFilter,
  byId,
  lookupText,
  notice,
  pageSchema,
  paging,
  sortSetting,
  withArchiveFilter,
} from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { noticeOfExperiment } from "./names.ts";

const filter = {
  status: z.enum(statuses).optional(),
  recipe: z.enum([...recipeNames, ...systemRecipeNames]).optional(),
  tag: lookupText.optional(),
  agent: lookupText.optional(),
  target: lookupText.optional().describe("A dataset's or a suite's name."),
  submittedBy: lookupText.optional(),
  sort: sortSetting(experimentSortKeys),
  search: lookupText
    .optional()
    .describe(
      "Words that all occur in its name, recipe, agent, target, tags, note or launcher's name.",
    ),
  ...archiveFilter,
};

const changes = z
  .record(z.string(), z.unknown())
  .default({})
  .describe("Settings to change, `name` too. A key may be a path, and null restores a default.");

const naming = z
  .enum(["own", "copy"])
  .default("own")
  .describe("copy: as a clone gets it, with a free name and the versions that the run used.");

const names = z.array(z.string());

const launchedSchema = z.object({ ...experimentSchema.shape, notice });

const deletionSchema = z.object({
  removes: z
    .object({ results: z.int(), rankedResults: z.int(), stages: z.int(), episodes: z.int() })
    .describe("Besides its log, curves and reports."),
  keeps: z.object({
    agents: z.array(z.string()),
    stages: z.int().describe("Those that other runs share, or that made a model or a dataset."),
  }),
});

export const experimentsRouter = router({
  submit: route("run experiments", "POST", "/experiments", "Launch an experiment")
    // Its recipe checks it, and names the nearest valid value.
    .input(z.looseObject({}))
    .output(launchedSchema)
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      const taken = await noticeOfExperiment(db, input);
      const { id } = await submitExperiment(store, input, caller);
      return { ...(await viewExperiment(db, id)), notice: taken };
    }),

  list: route("read", "GET", "/experiments", "List experiments, newest first")
    .input(z.strictObject({ ...filter, ...paging }))
    .output(pageSchema(experimentSchema))
    .query(async ({ ctx: { db }, input }) => {
      const page = await listExperiments(db, withArchiveFilter(input));
      return { ...page, items: await withProgress(db, page.items) };
    }),

  get: route("read", "GET", "/experiments/{id}", "Get an experiment, with its progress")
    .input(byId)
    .output(experimentSchema)
    .query(({ ctx, input }) => viewExperiment(ctx.db, input.id)),

  facets: route("read", "GET", "/run-facets", "List the agents, targets and senders that runs have")
    .output(z.object({ agents: names, targets: names, senders: names }))
    .query(({ ctx }) => listRunFacets(ctx.db)),

  outline: route(
    "read",
    "GET",
    "/experiments/{id}/outline",
    "Say what a run does, and what its gain is over",
  )
    .input(byId)
    .output(outlineSchema)
    .query(async ({ ctx: { db }, input }) => outlineOf(db, await requireExperiment(db, input.id))),

  document: route(
    "read",
    "GET",
    "/experiments/{id}/document",
    "Get a run as an experiment to launch",
  )
    .input(byId.extend({ form: documentForm, naming }))
    .output(documentSchema)
    .query(async ({ ctx: { db }, input }) => {
      const run = await requireExperiment(db, input.id);
      if (input.naming === "own") return documentOf(db, run, input.form);
      const name = await freeRunName(db, { ...run, name: cloneName(run.name) });
      return { ...(await cloneOf(db, run, input.form)), name };
    }),

  pins: route("read", "GET", "/experiments/{id}/pins", "List the versions that a run's names meant")
    .input(byId)
    .output(z.object({ pins: z.array(pinSchema) }))
    .query(async ({ ctx: { db }, input }) => ({
      pins: await pinsOf(db, await requireExperiment(db, input.id)),
    })),

  clone: route("run experiments", "POST", "/experiments/{id}/clone", "Launch a copy, with changes")
    .input(byId.extend({ form: documentForm, changes }))
    .output(launchedSchema)
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      const run = await requireExperiment(db, input.id);
      const copy = { ...(await cloneOf(db, run, input.form)), name: undefined };
      const document = withChanges(copy, input.changes);
      const taken = await noticeOfExperiment(db, document);
      const { id } = await submitExperiment(store, document, caller, cloneName(run.name));
      return { ...(await viewExperiment(db, id)), notice: taken };
    }),

  deletion: route(
    "read",
    "GET",
    "/experiments/{id}/deletion",
    "Say what deleting a run would remove",
  )
    .input(byId)
    .output(deletionSchema)
    .query(async ({ ctx: { db }, input }) =>
      describeDeletion(db, (await requireExperiment(db, input.id)).id),
    ),

  delete: route("run experiments", "DELETE", "/experiments/{id}", "Delete a run that has ended")
    .input(byId)
    .output(deletionSchema)
    .mutation(async ({ ctx: { db }, input }) => {
      const deletion = await deleteExperiment(db, input.id);
      if (deletion) return deletion;
      const { status } = await requireExperiment(db, input.id);
      throw conflict(`It is ${status}. Cancel it first.`);
    }),

  cancel: route("run experiments", "POST", "/experiments/{id}/cancel", "Cancel an experiment")
    .input(byId)
    .output(experimentSchema)
    .mutation(async ({ ctx: { db }, input }) => {
      const ended = await endExperiment(db, input.id, { status: "cancelled" });
      const experiment = await viewExperiment(db, input.id);
      if (ended || experiment.status === "cancelled") return experiment;
      throw conflict(`It has already ${experiment.status}, so there is nothing to cancel.`);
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
      throw conflict(message);
    }),
});
