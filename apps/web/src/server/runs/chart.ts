import { z } from "zod";
import { scopeSchema } from "../api/schemas.ts";

// A loss that has diverged is stored as it is, and JSON has no way to write it.
const figure = z.number().nullable().catch(null);

export const pointsSchema = z.array(
  z.object({ x: z.number(), y: figure, low: figure, high: figure }),
);

export const chartSchema = z.object({
  scope: scopeSchema,
  title: z.string(),
  meaning: z.string().optional().describe("What it shows, and how to read it."),
  axis: z.string().describe("What x counts."),
  unit: z.enum(["rate", "number"]),
  series: z.array(z.object({ name: z.string(), points: pointsSchema })),
});
