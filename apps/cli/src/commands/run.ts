import { setTimeout as sleep } from "node:timers/promises";
import { readDocument } from "@tandem/core/files";
import { isFinished, statuses } from "@tandem/core/lab";
import { parseExperiment } from "@tandem/core/recipes";
import { metricsSchema } from "@tandem/core/scoring";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { formatMetrics } from "../client/format-metrics.ts";
import { openProgressDisplay, progressSchema } from "../client/progress.ts";
import type { RestClient } from "../client/rest-client.ts";
import { watchInterruption } from "../system/interruption.ts";
import { Failure, print, say } from "../system/terminal.ts";

const POLL_MS = 500;

const experimentSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(statuses),
  agent: z.string().nullable(),
  metrics: metricsSchema.nullable(),
  error: z.string().nullable(),
  progress: progressSchema,
});
type Experiment = z.infer<typeof experimentSchema>;

export async function run(file: string, { json }: { json?: boolean }): Promise<void> {
  const document = await readDocument(file);
  // The lab checks it too, but a typo should not have to wait for a lab to start.
  parseExperiment(document);

  const signal = watchInterruption();
  const { id, name, status, agent, metrics, error } = await withLab(signal, async (client) => {
    const { id } = await client.post("/experiments", document, z.object({ id: z.string() }));
    say(`Submitted: ${(await client.locate()).publicUrl}/experiments/${id}`);
    return follow(client, id, signal);
  });

  if (json) print(JSON.stringify({ id, status, agent, metrics }));
  if (status === "cancelled") throw new Failure(`${name} was cancelled.`);
  if (status === "failed") throw new Failure(`${name} failed: ${error}`);
  if (json) return;
  print(`${name} succeeded.${agent ? ` Agent: ${agent}` : ""}`);
  for (const line of formatMetrics(metrics ?? {})) print(line);
}

async function follow(client: RestClient, id: string, signal: AbortSignal): Promise<Experiment> {
  const display = openProgressDisplay();
  try {
    for (;;) {
      const experiment = await client.get(`/experiments/${id}`, experimentSchema);
      if (isFinished(experiment.status)) return experiment;
      display.show(experiment.progress);
      await sleep(POLL_MS, undefined, { signal });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
    throw new Failure(
      "Interrupted. The experiment goes on whenever its lab runs, until cancelled.",
    );
  } finally {
    display.close();
  }
}
