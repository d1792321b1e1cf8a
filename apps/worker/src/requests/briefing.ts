import { lanes } from "@tandem/core/requests";
import { z } from "zod";
import { configSchema } from "../config.ts";

/** The one message that a lane's process gets. As an argument, it would show the database's password. */
export const briefingSchema = z.object({
  config: configSchema,
  worker: z.string(),
  lane: z.enum(lanes),
  logLevel: z.string(),
});
export type Briefing = z.infer<typeof briefingSchema>;
