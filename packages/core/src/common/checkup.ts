import { z } from "zod";
import { InputError, messageOf } from "./input-error.ts";

/** What `tandem doctor` has found out about one part. */
export const checkupFindingSchema = z.object({
  /** A warning does not keep the lab from working. A skipped part could not be looked at. */
  status: z.enum(["ok", "warning", "failed", "skipped"]),
  detail: z.string(),
  advice: z.string().nullable(),
});
export type CheckupFinding = z.infer<typeof checkupFindingSchema>;

/** The parts that only the worker's code can look at, in its order. The last may crash it. */
export const workerParts = [
  "packages",
  "chromium",
  "miniwob",
  "gpus",
  "trainer",
  "training",
  "onnx",
] as const;
export type WorkerPart = (typeof workerParts)[number];

export const ok = (detail: string): CheckupFinding => ({ status: "ok", detail, advice: null });

const withAdvice =
  (status: CheckupFinding["status"]) =>
  (detail: string, advice: string | null): CheckupFinding => ({ status, detail, advice });

export const warning = withAdvice("warning");
export const failed = withAdvice("failed");
export const skipped = withAdvice("skipped");

/** A check that throws has failed. An `InputError` brings its own advice, after its first sentence. */
export async function attempt(
  check: () => CheckupFinding | Promise<CheckupFinding>,
  advice: string,
): Promise<CheckupFinding> {
  try {
    return await check();
  } catch (error) {
    if (!(error instanceof InputError)) return failed(messageOf(error).trim(), advice);
    const [, cause, rest] = error.message.match(/^(.*?\.) (?=[A-Z])(.*)$/) ?? [];
    return failed(cause ?? error.message, rest ?? advice);
  }
}
