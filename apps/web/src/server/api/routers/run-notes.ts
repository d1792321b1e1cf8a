import { isFinished, runNotes } from "@tandem/core/experiments";
import { changeRunTags, listRunTags, pageOf, setArchived, setRunNote } from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { experimentSchema, viewExperiment } from "../../runs/experiment-view.ts";
import { byId, pageRequest, pageSchema, seenRevision } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const someTags = z.array(runNotes.runTags.element).max(100).default([]);

export const runNotesRouter = router({
  tags: route("read", "GET", "/run-tags", "List the tags that runs have")
    .input(pageRequest)
    .output(pageSchema(z.object({ name: z.string(), count: z.int() })))
    .query(async ({ ctx, input }) => pageOf(await listRunTags(ctx.store.db), input)),

  tag: route("run experiments", "POST", "/experiments/{id}/tags", "Add and remove a run's tags")
    .input(byId.extend({ add: someTags, remove: someTags }))
    .output(experimentSchema)
    .mutation(async ({ ctx: { store }, input }) => {
      await changeRunTags(store.db, input.id, input);
      return viewExperiment(store.db, input.id);
    }),

  note: route("run experiments", "PUT", "/experiments/{id}/note", "Replace a run's note")
    .input(byId.extend({ note: runNotes.note, revision: seenRevision }))
    .output(experimentSchema)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      await setRunNote(store.db, input.id, input.note, {
        author: caller,
        revision: input.revision,
      });
      return viewExperiment(store.db, input.id);
    }),

  archive: route("run experiments", "POST", "/experiments/{id}/archive", "Take a run off the list")
    .input(byId)
    .output(experimentSchema)
    .mutation(async ({ ctx: { store }, input }) => {
      await setArchived(store.db, input.id, true);
      const experiment = await viewExperiment(store.db, input.id);
      if (isFinished(experiment.status)) return experiment;
      const message = `${experiment.name} is ${experiment.status}. Cancel it, or let it end, first.`;
      throw new TRPCError({ code: "CONFLICT", message });
    }),

  restore: route("run experiments", "POST", "/experiments/{id}/restore", "Undo a run's archiving")
    .input(byId)
    .output(experimentSchema)
    .mutation(async ({ ctx: { store }, input }) => {
      await setArchived(store.db, input.id, false);
      return viewExperiment(store.db, input.id);
    }),
});
