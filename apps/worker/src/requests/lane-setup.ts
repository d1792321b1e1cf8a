import { lanes } from "@tandem/core/serving";
import { z } from "zod";
import { configSchema } from "../config.ts";

/** The one message that a lane's process gets. As an argument, it would show the database's password. */
export const laneSetupSchema = z.object({
  config: configSchema,
  worker: z.string(),
  lane: z.enum(lanes),
  logLevel: z.string(),
});
export type LaneSetup = z.infer<typeof laneSetupSchema>;
