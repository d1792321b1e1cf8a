import { parseSettings } from "@tandem/core/common";
import { dialectNames } from "@tandem/core/llm";
import { offlineProtocolNames, requireUsable, StepScorer } from "@tandem/core/scoring";
import { openDataset, readPredictions } from "@tandem/datasets";
import { z } from "zod";
import { formatMetrics } from "../client/format-metrics.ts";
import { print, say } from "../system/terminal.ts";

const optionsSchema = z.object({
  protocol: z.enum(offlineProtocolNames),
  dialect: z.enum(dialectNames),
  minPixels: z.int().positive().optional(),
  maxPixels: z.int().positive().optional(),
  format: z.string().optional(),
  json: z.boolean().optional(),
});

export async function score(reference: string, predictions: string, given: unknown): Promise<void> {
  const { protocol, format, json, ...reading } = parseSettings(optionsSchema, given);
  const source = await openDataset(reference, { format });
  try {
    const scorer = new StepScorer(protocol, await readPredictions(predictions, reading));
    for await (const { step } of source.steps()) scorer.add(step);
    const { items: _, ...scored } = scorer.finish();
    requireUsable(scored);
    const warnings = [...source.warnings(), ...scored.warnings];
    for (const warning of warnings) say(`Warning: ${warning}`);
    if (json) return print(JSON.stringify({ ...scored, warnings }));

    const { correct, steps } = scored.counts;
    print(`${protocol} v${scored.protocolVersion}: ${correct} of ${steps} steps are correct.`);
    for (const line of formatMetrics(scored.metrics)) print(line);
  } finally {
    await source.close();
  }
}
