import { setTimeout as sleep } from "node:timers/promises";
import { isFinished, statuses } from "@tandem/core/experiments";
import { limitIn } from "@tandem/core/llm";
import { z } from "zod";
import { Failure } from "../system/terminal.ts";
import { openProgressDisplay, progressSchema } from "./progress.ts";
import type { RestClient } from "./rest-client.ts";

const POLL_MS = 500;

/** What experiments, imports and submissions have in common. */
export const runSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(statuses),
  error: z.string().nullable(),
  progress: progressSchema,
});
type Run = z.infer<typeof runSchema>;

/** Shows a run's progress until it ends. */
export async function follow<Followed extends Run>(
  client: RestClient,
  path: string,
  schema: z.ZodType<Followed>,
): Promise<Followed> {
  const { signal } = client;
  const display = openProgressDisplay();
  try {
    for (;;) {
      const run = await client.get(path, schema);
      if (isFinished(run.status)) return run;
      display.show(run.progress);
      await sleep(POLL_MS, undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new Failure("Interrupted. The work goes on whenever its lab runs, until cancelled.");
  } finally {
    display.close();
  }
}

export function requireSuccess({ name, status, error }: Run): void {
  if (status === "cancelled") throw new Failure(`${name} was cancelled.`);
  if (status === "failed")
    throw new Failure(`${name} ${limitIn(error) ? "stopped" : "failed"}: ${error}`);
}
