import { InputError, newNameSchema } from "@tandem/core/common";
import { hubNameSchema, innerPathSchema, uploadIdSchema } from "@tandem/core/experiments";
import { formatNames } from "@tandem/datasets";
import { type Database, findImported, listExperiments, submitImport } from "@tandem/db";
import { z } from "zod";
import {
  type ExperimentView,
  systemRecipeSchema,
  viewSystemRun,
  withProgress,
} from "../../runs/experiment-view.ts";
import { uploadName } from "../../runs/upload-name.ts";
import { byId, notice, pageRequest, pageSchema } from "../schemas.ts";
import { route, router } from "../trpc.ts";
import { noticeOfImport } from "./names.ts";

const requestSchema = z.strictObject({
  name: newNameSchema
    .optional()
    .describe("The dataset's name, once it is whole. One that is taken gets its next version."),
  defaultName: newNameSchema
    .optional()
    .describe("In place of `name`. It gets a number if it already means other steps."),
  upload: uploadIdSchema.optional().describe("The id of your upload."),
  hub: hubNameSchema.optional().describe("A Hugging Face dataset, in place of an upload."),
  entry: innerPathSchema.optional().describe("Read only this file or folder of it."),
  format: z.enum(formatNames).optional().describe("Detected when unset."),
});

const importSchema = systemRecipeSchema.extend({
  dataset: z.string().nullable().describe("The dataset's id, once the import has succeeded."),
  format: z.string().nullable(),
  warnings: z.array(z.string()),
});

async function withOutcome(
  db: Database,
  run: ExperimentView,
): Promise<z.infer<typeof importSchema>> {
  return { ...run, dataset: null, format: null, warnings: [], ...(await findImported(db, run)) };
}

export const importsRouter = router({
  start: route("import datasets", "POST", "/imports", "Import an upload or a Hugging Face dataset")
    .input(requestSchema)
    .output(importSchema.extend({ notice }))
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      if ((input.upload === undefined) === (input.hub === undefined)) {
        throw InputError.at("upload", "give either `upload` or `hub`.");
      }
      const upload = input.upload && uploadName(caller, input.upload);
      const taken = input.name === undefined ? null : await noticeOfImport(db, input.name);
      const { id } = await submitImport(store, { ...input, upload }, caller);
      const run = await viewSystemRun(db, "import", id);
      return { ...(await withOutcome(db, run)), notice: taken };
    }),

  list: route("read", "GET", "/imports", "List imports, newest first")
    .input(pageRequest)
    .output(pageSchema(importSchema))
    .query(async ({ ctx: { db }, input }) => {
      const page = await listExperiments(db, { ...input, recipe: "import" });
      const runs = await withProgress(db, page.items);
      return { ...page, items: await Promise.all(runs.map((run) => withOutcome(db, run))) };
    }),

  get: route("read", "GET", "/imports/{id}", "Get an import, with its progress")
    .input(byId)
    .output(importSchema)
    .query(async ({ ctx: { db }, input }) =>
      withOutcome(db, await viewSystemRun(db, "import", input.id)),
    ),
});
