import { uploadIdSchema } from "@tandem/core/experiments";
import { findImportOfUpload, pageOf } from "@tandem/db";
import { z } from "zod";
import { uploadName } from "../../runs/upload-name.ts";
import { pageSchema, paging } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const byUpload = z.strictObject({ id: uploadIdSchema });

const fileSchema = z.object({
  path: z.string(),
  size: z.int().describe("The bytes that have arrived."),
  complete: z.boolean(),
});

export const uploadsRouter = router({
  get: route("upload files", "GET", "/uploads/{id}", "List what has arrived of an upload")
    .input(byUpload.extend(paging))
    .output(
      pageSchema(fileSchema).extend({
        importId: z.uuid().nullable().describe("The unfinished import that took it over."),
      }),
    )
    .query(async ({ ctx: { store, caller }, input }) => {
      const name = uploadName(caller, input.id);
      const upload = store.uploads.open(name);
      const page = pageOf(await upload.paths(), input);
      return {
        ...page,
        items: await Promise.all(page.items.map((path) => upload.describe(path))),
        importId: await findImportOfUpload(store.db, name),
      };
    }),

  discard: route("upload files", "DELETE", "/uploads/{id}", "Discard an upload")
    .input(byUpload)
    .output(z.object({}))
    .mutation(async ({ ctx: { store, caller }, input }) => {
      await store.uploads.open(uploadName(caller, input.id)).remove();
      return {};
    }),
});
