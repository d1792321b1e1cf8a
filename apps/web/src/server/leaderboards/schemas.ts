import { boardSchema, figureSchema, metricSchema } from "@tandem/core/scoring";
import { z } from "zod";
import { resultSchema } from "../api/schemas.ts";

// A schema drops the fields that it does not name, so the shared ones say all that a stranger gets.

const conductSchema = z
  .object({ harmRate: metricSchema, gaveUpRate: metricSchema, falseClaimRate: metricSchema })
  .partial();
export const conductRates = conductSchema.keyof().options;

const sharedEntrySchema = resultSchema
  .pick({
    entrant: true,
    agentVersion: true,
    origin: true,
    saw: true,
    trainedOnThese: true,
    cost: true,
    secondsPerStep: true,
    declared: true,
    createdAt: true,
  })
  .extend({
    rank: z.int().describe("By score. Equal scores share a rank."),
    score: metricSchema.describe("The headline metric."),
    metrics: conductSchema.describe("What the protocol final-state reports besides."),
    tiedWith: z.int().nullable().describe("The rank above it that it is within noise of."),
    gap: metricSchema
      .extend({ rank: z.int() })
      .nullable()
      .describe("The paired difference from the nearest entry above it that is not itself tied."),
  });

const entrySchema = sharedEntrySchema
  .extend(resultSchema.pick({ id: true, experimentId: true, metrics: true }).shape)
  .extend({ submittedBy: z.string().describe("The member, or the token, whose result it is.") });

const sharedFigureSchema = z.object({
  name: z.string(),
  value: figureSchema.shape.value,
  source: z.string(),
  url: z.string().nullable(),
  note: z.string().nullable(),
  trainedOnThese: z.boolean().nullable(),
});
export const storedFigureSchema = sharedFigureSchema.extend({ id: z.string() });

export const sharedBoardSchema = z.object({
  board: boardSchema,
  datasetName: resultSchema.shape.datasetName,
  headline: resultSchema.shape.headline,
  entryCount: z.int(),
  entries: z.array(sharedEntrySchema).describe("Best first."),
  figures: z.array(sharedFigureSchema).describe("Reported elsewhere, and not ranked."),
});
export type SharedBoard = z.infer<typeof sharedBoardSchema>;

/** What a link opens. */
export const linkedBoardSchema = sharedBoardSchema.extend({
  description: z.string().describe("What the link's maker says of it. It may be empty."),
});
export type LinkedBoard = z.infer<typeof linkedBoardSchema>;
export type SharedEntry = z.infer<typeof sharedEntrySchema>;

export const leaderboardSchema = sharedBoardSchema.extend({
  key: z.string(),
  entries: z.array(entrySchema).describe("Best first: each agent version's newest ranked result."),
  figures: z.array(storedFigureSchema).describe("Reported elsewhere, and not ranked."),
});
export type LeaderboardView = z.infer<typeof leaderboardSchema>;
