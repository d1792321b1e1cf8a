import { z } from "zod";
import { boxSchema, screenSchema } from "../gui/index.ts";
import { accountSchema, groupSummarySchema, judgedPlanSchema } from "../learning/index.ts";
import { metricSchema } from "../scoring/index.ts";

/** Figures side by side. Every metric is a rate, or a difference of two rates. */
export const tableReportSchema = z.object({
  kind: z.literal("table"),
  title: z.string(),
  note: z.string().optional(),
  /** What a row is, such as "Variant" or "Task". */
  rowHeading: z.string(),
  columns: z.array(z.object({ label: z.string(), difference: z.boolean().optional() })),
  rows: z.array(z.object({ label: z.string(), cells: z.array(metricSchema.nullable()) })),
  /** The column to draw as a chart, with its intervals. */
  chart: z.number().int().optional(),
});
export type TableReport = z.infer<typeof tableReportSchema>;

/** One of GRPO's groups: the plans sampled for a step, and what each earned. */
export const groupSchema = z.object({
  instruction: z.string(),
  screen: screenSchema,
  reference: z.object({ type: z.string(), value: z.string(), boxes: z.array(boxSchema) }),
  gradientStep: z.number().int(),
  plans: z.array(judgedPlanSchema.extend({ advantage: z.number() })),
});
export type Group = z.infer<typeof groupSchema>;

export const groupsReportSchema = z.object({
  kind: z.literal("groups"),
  title: z.string(),
  /** The grounders' names, in the order of each plan's votes. */
  grounders: z.array(z.string()),
  groups: z.array(groupSchema),
});

/** The groups of episodes that one iteration played. */
export const rolloutsReportSchema = z.object({
  kind: z.literal("rollouts"),
  title: z.string(),
  groups: z.array(groupSummarySchema),
});

/** An app's screens, with the skills that exploring found on each. */
export const mapReportSchema = z.object({
  kind: z.literal("map"),
  title: z.string(),
  map: z.string().describe("Its id, for the setting `map` of discover."),
  suite: z.string().optional().describe("The suite of its skills' tasks."),
  screens: z.array(
    z.object({
      title: z.string(),
      path: z.string(),
      skills: z.array(
        accountSchema.omit({ screen: true }).extend({ name: z.string(), tasks: z.int() }),
      ),
    }),
  ),
});
export type MapReport = z.infer<typeof mapReportSchema>;

/** What a recipe shows on its run's page besides curves and results. */
export const reportSchema = z.discriminatedUnion("kind", [
  tableReportSchema,
  groupsReportSchema,
  rolloutsReportSchema,
  mapReportSchema,
]);
export type Report = z.infer<typeof reportSchema>;
