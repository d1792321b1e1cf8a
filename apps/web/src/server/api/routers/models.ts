import { roles } from "@tandem/core/agents";
import { InputError, newNameSchema } from "@tandem/core/common";
import { askingSettings, loraSetting, uploadIdSchema, vlmSourceOf } from "@tandem/core/experiments";
import { baseModelSchema, describeAdapter, packAdapter, promptedTraits } from "@tandem/core/llm";
import {
  findModel,
  isArchived,
  listNamedModels,
  listVersions,
  registerModel,
  takenNotice,
  withVersions,
} from "@tandem/db";
import { z } from "zod";
import { modelViewSchema, viewModel } from "../../models/model-view.ts";
import { readAdapter } from "../../models/read-adapter.ts";
import { uploadName } from "../../runs/upload-name.ts";
import { existing } from "../errors.ts";
import {
  archived,
  assetsRequest,
  lookupText,
  notice,
  pageSchema,
  versions,
  withArchiveFilter,
} from "../schemas.ts";
import { route, router } from "../trpc.ts";

const { gpus, maxPixels, maxTokens } = loraSetting.unwrap().shape;

const requestSchema = z.strictObject({
  name: newNameSchema,
  role: z.enum(roles),
  base: baseModelSchema
    .optional()
    .describe("A Hugging Face name, or a folder on the workers. By default the adapter's own."),
  upload: uploadIdSchema
    .optional()
    .describe(
      "Holds a LoRA adapter as PEFT saves it, or a zip of one. Without it, the base alone.",
    ),
  points: z.boolean().default(false).describe("A planner that points by itself needs no grounder."),
  ...askingSettings,
  gpus: gpus.describe("0 runs it on the CPU."),
  maxPixels,
  maxTokens,
});

export const modelsRouter = router({
  list: route("read", "GET", "/models", "List the registered models, endpoints included")
    .input(assetsRequest)
    .output(pageSchema(modelViewSchema.extend({ versions })))
    .query(async ({ ctx, input }) => {
      const page = await listNamedModels(ctx.db, withArchiveFilter(input));
      return {
        ...page,
        items: await withVersions(ctx.db, "model", page.items.map(viewModel)),
      };
    }),

  get: route("read", "GET", "/models/{id}", "Get a model, by its id or its name")
    .input(z.strictObject({ id: lookupText }))
    .output(modelViewSchema.extend({ archived }))
    .query(async ({ ctx, input }) => {
      const model = existing(await findModel(ctx.db, input.id), `model ${input.id}`);
      return { ...viewModel(model), archived: await isArchived(ctx.db, "model", model.name ?? "") };
    }),

  register: route(
    "run experiments",
    "POST",
    "/models",
    "Register a vision-language model or an adapter",
  )
    .input(requestSchema)
    .output(modelViewSchema.extend({ notice }))
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      const { name, role } = input;
      const upload = input.upload
        ? store.uploads.open(uploadName(caller, input.upload))
        : undefined;
      const files = upload && (await readAdapter(upload));
      const adapter = files && describeAdapter(files);
      const base = input.base ?? baseModelSchema.safeParse(adapter?.base).data;
      if (!base) throw InputError.at("base", "is needed, unless an adapter names its base model.");

      const { gpus, maxPixels, maxTokens } = input;
      const size = adapter && { rank: adapter.rank, alpha: adapter.alpha };
      const lora = { ...loraSetting.parse({ gpus, maxPixels, maxTokens }), ...size };
      const source = vlmSourceOf(role, { ...input, base }, lora);
      const [before] = await listVersions(db, "model", { names: [name] });
      const model = await registerModel(db, {
        ...{ name, role, source, backend: "vlm", ...promptedTraits(source.prompt, "lora") },
        weights: files && (await store.blobs.put(packAdapter(files))),
        parameterCount: adapter?.parameterCount,
        exposure: { tasks: [], splits: [] },
      });
      await upload?.remove();
      const taken = before && before.id !== model.id ? takenNotice("model", before) : null;
      return { ...viewModel(model), notice: taken };
    }),
});
