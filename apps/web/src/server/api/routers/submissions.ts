import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { at, InputError, nameSchema } from "@tandem/core/common";
import { submissionTarget, uploadIdSchema } from "@tandem/core/experiments";
import {
  declarationSchema,
  levels,
  metricsSchema,
  offlineProtocolNames,
  type Prediction,
  requireReadable,
} from "@tandem/core/scoring";
import { limits, parsePredictions, tooLarge, toPrediction } from "@tandem/datasets";
import {
  checkEntryName,
  listExperiments,
  listResultViews,
  resolveDataset,
  type Store,
  submitPredictions,
  submitRescoring,
  type Upload,
} from "@tandem/db";
import { z } from "zod";
import { systemRecipeSchema, viewSystemRun, withProgress } from "../../runs/experiment-view.ts";
import { detailedResultSchema, requireResult } from "../../runs/result-view.ts";
import { uploadName } from "../../runs/upload-name.ts";
import {
  archived,
  assetsRequest,
  byId,
  byResultId,
  lookupText,
  notice,
  pageSchema,
  withArchiveFilter,
} from "../schemas.ts";
import { route, router } from "../trpc.ts";

const MOST_BODY_BYTES = 32 * 2 ** 20;

const requestSchema = z.strictObject({
  name: nameSchema
    .optional()
    .describe("On the leaderboard, in place of your earlier entry of that name."),
  defaultName: nameSchema
    .optional()
    .describe("Without `name`: this or else the sender's, with a number if it is taken."),
  dataset: lookupText,
  split: lookupText.optional().describe("By default test, or the dataset's only split."),
  protocol: z.enum(offlineProtocolNames).optional().describe("By default the dataset's own."),
  level: z.enum(levels).default("high").describe("What the model was shown."),
  screenRule: nameSchema
    .optional()
    .describe("How screens were cut down, if at all. Part of the board's key."),
  declared: declarationSchema.optional().describe("Shown on the leaderboard as your word."),
  predictions: z
    .array(z.unknown())
    .min(1, "holds no predictions.")
    .optional()
    .describe("Each is `{episode, index, action}` or `{episode, index, output}`."),
  upload: uploadIdSchema.optional().describe("Your upload of one file of them, in their place."),
});

const summarySchema = systemRecipeSchema.extend({ metrics: metricsSchema, archived });
const submissionSchema = summarySchema.extend({
  result: detailedResultSchema.nullable().describe("Null until it is scored."),
});

async function viewSubmission(store: Store, id: string): Promise<z.infer<typeof submissionSchema>> {
  const run = await viewSystemRun(store.db, "score", id);
  const [result] = await listResultViews(store.db, { experimentId: id });
  return { ...run, result: result ?? null };
}

/** Uses the upload up, also when its file is refused. */
async function takePredictions(upload: Upload): Promise<Prediction[]> {
  const paths = await upload.wholePaths();
  try {
    if (paths.length > 1) throw InputError.at("upload", "must hold one file of predictions.");
    const { path, size } = await upload.describe(at(paths, 0));
    if (size > limits.textBytes) throw tooLarge(path, limits.textBytes);
    return parsePredictions(await readFile(join(upload.files, path)), path);
  } finally {
    await upload.remove();
  }
}

export const submissionsRouter = router({
  submit: route("submit predictions", "POST", "/submissions", "Have predictions scored and ranked")
    .meta({ mostBodyBytes: MOST_BODY_BYTES })
    .input(requestSchema)
    .output(submissionSchema.extend({ notice }))
    .mutation(async ({ ctx: { store, db, caller }, input }) => {
      const { name, defaultName, upload, predictions: rows } = input;
      if ((upload === undefined) === (rows === undefined)) {
        throw InputError.at("predictions", "give either `predictions` or `upload`.");
      }
      const target = submissionTarget(await resolveDataset(db, input.dataset), input);
      const { dataset } = target.selection;
      // Before the upload is used up.
      const replaces =
        name === undefined
          ? null
          : await checkEntryName(db, { name, dataset, rules: target }, caller);
      const predictions = upload
        ? await takePredictions(store.uploads.open(uploadName(caller, upload)))
        : (rows ?? []).map((row, position) => toPrediction(row, `predictions[${position}]`));
      requireReadable(predictions);
      const { id } = await submitPredictions(
        store,
        { name, defaultName, target, predictions },
        caller,
      );
      return { ...(await viewSubmission(store, id)), notice: replaces };
    }),

  rescore: route(
    "submit predictions",
    "POST",
    "/results/{id}/rescore",
    "Score a result's predictions under another protocol",
  )
    .input(byResultId.extend({ protocol: z.enum(offlineProtocolNames) }))
    .output(submissionSchema)
    .mutation(async ({ ctx: { store, caller }, input }) => {
      const result = await requireResult(store.db, input.id);
      const { id } = await submitRescoring(store, result, input.protocol, caller);
      return viewSubmission(store, id);
    }),

  list: route("read", "GET", "/submissions", "List submissions and re-scorings, newest first")
    .input(assetsRequest)
    .output(pageSchema(summarySchema))
    .query(async ({ ctx: { db }, input }) => {
      const page = await listExperiments(db, { ...withArchiveFilter(input), recipe: "score" });
      return { ...page, items: await withProgress(db, page.items) };
    }),

  get: route("read", "GET", "/submissions/{id}", "Get a submission, with its result")
    .input(byId)
    .output(submissionSchema)
    .query(({ ctx, input }) => viewSubmission(ctx.store, input.id)),
});
