import { z } from "zod";
import { calibrationSchema } from "./calibration.ts";

export const connectionCheckSchema = z.object({
  name: z.string(),
  /** `note`: the lab works around it. `failed`: no run can use the endpoint as it is. */
  outcome: z.enum(["passed", "note", "failed"]),
  detail: z.string(),
});
export type ConnectionCheck = z.infer<typeof connectionCheckSchema>;

/** What a connection test found. */
export const connectionSchema = z.object({
  checks: z.array(connectionCheckSchema),
  /** Null for a model that does not point or is shown no screenshot, and after a failed check. */
  calibration: calibrationSchema.nullable(),
});
export type Connection = z.infer<typeof connectionSchema>;
