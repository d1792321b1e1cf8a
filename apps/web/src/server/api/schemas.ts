import {
  boardSchema,
  declarationSchema,
  metricsSchema,
  origins,
  sights,
} from "@tandem/core/scoring";
import type { Sort } from "@tandem/db";
import { z } from "zod";

// Shapes that several routers share.

export const MOST_ITEMS = 1000;

export const moment = z.date().meta({ format: "date-time" });

/** A name or key to look for. PostgreSQL refuses NUL even in a comparison. */
export const lookupText = z
  .string()
  .max(200)
  .refine((text) => !text.includes("\0"), "must not contain a NUL character.");

/** Part of the answer to a request that gives a name. */
export const notice = z
  .string()
  .nullable()
  .describe("What it does to a name that was already taken. Null if the name was free.");

export const versions = z
  .array(
    z.object({
      id: z.string(),
      reference: z.string().describe("Means this version for good, wherever a name is taken."),
      createdAt: moment,
    }),
  )
  .describe("All that its name has meant. The first is what it means now.");

export const seenRevision = z
  .int()
  .nonnegative()
  .optional()
  .describe("The revision that you have read. If it has changed since, the answer is 409.");

export const byId = z.strictObject({ id: z.uuid("is not an id: ids are UUIDs.") });

export const byResultId = z.strictObject({ id: lookupText });

export const paging = {
  cursor: z.string().max(2000).optional().describe("The `nextCursor` of the page before."),
  limit: z.coerce.number<number>().int().min(1).max(MOST_ITEMS).default(100),
};

/** A list's `sort`. */
export function sortSetting<Key extends string>(
  keys: readonly Key[],
): z.ZodOptional<z.ZodType<Sort<Key>, Sort<Key>>> {
  const sorts = keys.flatMap((key): Sort<Key>[] => [key, `-${key}`]);
  return z
    .enum(sorts)
    .optional()
    .describe("A field to sort by, from the least. With a minus, from the greatest.");
}

export const pageRequest = z.strictObject(paging).prefault({});

export const archiveFilter = {
  archived: z.enum(["true", "false"]).optional().describe("`true` lists the archived ones alone."),
};

/** A page of a list that leaves out what is archived. */
export const assetsRequest = z.strictObject({ ...archiveFilter, ...paging }).prefault({});

export function withArchiveFilter<Request extends { archived?: string }>(
  request: Request,
): Omit<Request, "archived"> & { archived: boolean } {
  return { ...request, archived: request.archived === "true" };
}

export const archived = z.boolean().describe("Lists leave it out. It works as before.");

export function pageSchema<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

export const scopeSchema = z
  .string()
  .describe("A part of a run, such as a sweep's variant. Empty for the run itself.");

export const resultSchema = z.object({
  id: z.string(),
  boardKey: z.string(),
  board: boardSchema,
  datasetName: z.string().nullable().describe("The first name given to the board's dataset."),
  entrant: z.string(),
  agentVersion: z.int().nullable().describe("Null unless an agent of this lab made it."),
  origin: z.enum(origins).describe("Run here, submitted predictions, or a client's own agent."),
  experimentId: z.uuid(),
  headline: z.string().describe("The name of the metric that ranks."),
  metrics: metricsSchema,
  unrankedBecause: z.string().nullable(),
  saw: z.array(z.enum(sights)).nullable().describe("Null when unknown, like the next three."),
  trainedOnThese: z.boolean().nullable(),
  cost: z.number().nullable().describe("What endpoints charge for all of it, in US dollars."),
  secondsPerStep: z.number().nullable(),
  declared: declarationSchema.describe("Those of the four that are the sender's word."),
  createdAt: moment,
});
