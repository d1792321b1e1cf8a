import { labelSchema, observationSchema } from "@tandem/core/agents";
import {
  countReviews,
  findReview,
  getJson,
  listReviews,
  pageOf,
  type Review,
  resolveDataset,
  reviewStatuses,
  settleReview,
  undoReview,
} from "@tandem/db";
import { z } from "zod";
import { existing } from "../errors.ts";
import {
  byId,
  lookupText,
  moment,
  pageRequest,
  pageSchema,
  paging,
  seenRevision,
} from "../schemas.ts";
import { route, router } from "../trpc.ts";

const byCaseId = z.strictObject({ id: lookupText });
const caseEdit = byCaseId.extend({ revision: seenRevision });

const reviewSchema = z.object({
  id: z.string(),
  datasetId: z.string(),
  experimentId: z.uuid().nullable().describe("The run that first raised it."),
  label: labelSchema.describe("The judge's label, with the critique that it contradicts."),
  standing: labelSchema
    .pick({ right: true, source: true })
    .describe("The label that counts: a person's once the case is settled, else the judge's."),
  settledAs: z.boolean().nullable().describe("Whether the action is right. Null while open."),
  settledBy: z.string().nullable(),
  settledAt: moment.nullable(),
  revision: z.int(),
  createdAt: moment,
});

const countSchema = z.object({
  datasetId: z.string(),
  datasetName: z.string().nullable(),
  experimentId: z.uuid().nullable(),
  experimentName: z.string().nullable(),
  open: z.int(),
  settled: z.int(),
});

const filter = {
  status: z.enum(reviewStatuses).default("open"),
  dataset: lookupText.optional().describe("A dataset's name, or its id."),
  experiment: byId.shape.id.optional().describe("The run that raised them."),
};

function withStanding(review: Review): Review & z.infer<typeof reviewSchema> {
  const { settledAs, label } = review;
  return {
    ...review,
    standing: settledAs === null ? label : { right: settledAs, source: "person" },
  };
}

function required(id: string, review: Review | undefined): ReturnType<typeof withStanding> {
  return withStanding(existing(review, `case ${id}`));
}

export const reviewsRouter = router({
  list: route("read", "GET", "/reviews", "List the cases on which critic and judge disagree")
    .input(z.strictObject({ ...filter, ...paging }))
    .output(pageSchema(reviewSchema))
    .query(async ({ ctx: { db }, input: { dataset, experiment, ...request } }) => {
      const page = await listReviews(db, {
        ...request,
        datasetId: dataset === undefined ? undefined : (await resolveDataset(db, dataset)).id,
        experimentId: experiment,
      });
      return { ...page, items: page.items.map(withStanding) };
    }),

  // Before `get`, whose path also fits this one.
  counts: route("read", "GET", "/reviews/counts", "Count the cases by dataset and run")
    .input(pageRequest)
    .output(pageSchema(countSchema))
    .query(async ({ ctx, input }) => pageOf(await countReviews(ctx.db), input)),

  get: route("read", "GET", "/reviews/{id}", "Get a case, with what the agent saw")
    .input(byCaseId)
    .output(reviewSchema.extend({ observation: observationSchema }))
    .query(async ({ ctx: { store }, input: { id } }) => {
      const review = required(id, await findReview(store.db, id));
      const observation = await getJson(store.blobs, review.observation, observationSchema);
      return { ...review, observation };
    }),

  settle: route("settle cases", "POST", "/reviews/{id}/settle", "Say whether the action is right")
    .input(caseEdit.extend({ right: z.boolean("must be true or false.") }))
    .output(reviewSchema)
    .mutation(async ({ ctx: { db, caller }, input: { id, right, revision } }) =>
      required(id, await settleReview(db, id, right, { author: caller, revision })),
    ),

  unsettle: route("settle cases", "POST", "/reviews/{id}/unsettle", "Open a case again")
    .input(caseEdit)
    .output(reviewSchema)
    .mutation(async ({ ctx: { db, caller }, input: { id, revision } }) =>
      required(id, await settleReview(db, id, null, { author: caller, revision })),
    ),

  undo: route("settle cases", "POST", "/reviews/{id}/undo", "Take back a case's last change")
    .input(caseEdit)
    .output(reviewSchema)
    .mutation(async ({ ctx: { db, caller }, input: { id, revision } }) =>
      required(id, await undoReview(db, id, { author: caller, revision })),
    ),
});
