import { parseExperiment } from "@tandem/core/experiments";
import { metricsSchema } from "@tandem/core/scoring";
import { readDocument } from "@tandem/datasets";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { follow, requireSuccess, runSchema } from "../client/follow.ts";
import { formatMetrics } from "../client/format-metrics.ts";
import { startRun } from "../client/notice.ts";
import { watchInterruption } from "../system/interruption.ts";
import { print, say } from "../system/terminal.ts";

const experimentSchema = runSchema.extend({
  agent: z.string().nullable(),
  metrics: metricsSchema.nullable(),
});

export async function run(file: string, { json }: { json?: boolean }): Promise<void> {
  // The lab checks it too, but a typo should not have to wait for a lab to start.
  const document = await readDocument(file, parseExperiment);

  const experiment = await withLab(watchInterruption(), async (client) => {
    const id = await startRun(client, "/experiments", document);
    say(`Submitted: ${(await client.locate()).publicUrl}/experiments/${id}`);
    return follow(client, `/experiments/${id}`, experimentSchema);
  });

  const { id, name, status, agent, metrics } = experiment;
  if (json) print(JSON.stringify({ id, name, status, agent, metrics }));
  requireSuccess(experiment);
  if (json) return;
  print(`${name} succeeded.${agent ? ` Agent: ${agent}` : ""}`);
  for (const line of formatMetrics(metrics ?? {})) print(line);
}
