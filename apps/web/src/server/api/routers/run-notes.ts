import { isFinished, runNotes } from "@tandem/core/experiments";
import { changeRunTags, listRunTags, pageOf, setArchived, setRunNote } from "@tandem/db";
import { z } from "zod";
import { experimentSchema, viewExperiment } from "../../runs/experiment-view.ts";
import { conflict } from "../errors.ts";
import { byId, pageRequest, pageSchema, seenRevision } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const someTags = z.array(runNotes.runTags.element).max(100).default([]);

export const runNotesRouter = router({
  tags: route("read", "GET", "/run-tags", "List the tags that runs have")
    .input(pageRequest)
    .output(pageSchema(z.object({ name: z.string(), count: z.int() })))
    .query(async ({ ctx, input }) => pageOf(await listRunTags(ctx.db), input)),

  tag: route("run experiments", "POST", "/experiments/{id}/tags", "Add and remove a run's tags")
    .input(byId.extend({ add: someTags, remove: someTags }))
    .output(experimentSchema)
    .mutation(async ({ ctx: { db }, input }) => {
      await changeRunTags(db, input.id, input);
      return viewExperiment(db, input.id);
    }),

  note: route("run experiments", "PUT", "/experiments/{id}/note", "Replace a run's note")
    .input(byId.extend({ note: runNotes.note, revision: seenRevision }))
    .output(experimentSchema)
    .mutation(async ({ ctx: { db, caller }, input }) => {
      await setRunNote(db, input.id, input.note, {
        author: caller,
        revision: input.revision,
      });
      return viewExperiment(db, input.id);
    }),

  archive: route("run experiments", "POST", "/experiments/{id}/archive", "Take a run off the list")
    .input(byId)
    .output(experimentSchema)
    .mutation(async ({ ctx: { db }, input }) => {
      await setArchived(db, input.id, true);
      const experiment = await viewExperiment(db, input.id);
      if (isFinished(experiment.status)) return experiment;
      throw conflict(
        `${experiment.name} is ${experiment.status}. Cancel it, or let it end, first.`,
      );
    }),

  restore: route("run experiments", "POST", "/experiments/{id}/restore", "Undo a run's archiving")
    .input(byId)
    .output(experimentSchema)
    .mutation(async ({ ctx: { db }, input }) => {
      await setArchived(db, input.id, false);
      return viewExperiment(db, input.id);
    }),
});
