import { basename, resolve } from "node:path";
import { nameSchema, parseSettings } from "@tandem/core/common";
import {
  declarationSchema,
  levels,
  metricsSchema,
  offlineProtocolNames,
  requireReadable,
  scoreCountsSchema,
} from "@tandem/core/scoring";
import { readPredictions } from "@tandem/datasets";
import { z } from "zod";
import { withLab } from "../client/connect.ts";
import { follow, requireSuccess, runSchema } from "../client/follow.ts";
import { formatMetrics } from "../client/format-metrics.ts";
import { startRun } from "../client/notice.ts";
import { localFile, upload, uploadIdOf } from "../client/upload.ts";
import { watchInterruption } from "../system/interruption.ts";
import { print, say } from "../system/terminal.ts";

const { shape } = declarationSchema;
const amount = z
  .string()
  .regex(/^\d*\.?\d+$/, "must be a number, such as 1.5")
  .transform(Number);

const optionsSchema = z.object({
  name: nameSchema.optional(),
  defaultName: nameSchema.optional(),
  dataset: z.string(),
  split: z.string().optional(),
  protocol: z.enum(offlineProtocolNames).optional(),
  level: z.enum(levels).optional(),
  screenRule: nameSchema.optional(),
  saw: z.preprocess((list) => String(list).split(","), shape.saw).optional(),
  trainedOnThese: z.stringbool().optional(),
  cost: amount.pipe(shape.cost.unwrap()).optional(),
  secondsPerStep: amount.pipe(shape.secondsPerStep.unwrap()).optional(),
  json: z.boolean().optional(),
});

const submissionSchema = runSchema.extend({
  metrics: metricsSchema,
  result: z
    .object({
      id: z.string(),
      board: z.looseObject({ split: z.string(), protocol: z.string() }),
      unrankedBecause: z.string().nullable(),
      counts: scoreCountsSchema,
      warnings: z.array(z.string()),
    })
    .nullable(),
});

export async function submit(path: string, given: object): Promise<void> {
  const ownName = basename(path).replace(/(\.(json|jsonl|ndjson|gz))+$/i, "");
  const options = parseSettings(
    optionsSchema,
    "name" in given ? given : { ...given, defaultName: ownName },
  );
  const { json, saw, trainedOnThese, cost, secondsPerStep, ...target } = options;
  const request = { ...target, declared: { saw, trainedOnThese, cost, secondsPerStep } };
  // The lab checks them too, but a broken file should not have to wait for a lab to start.
  requireReadable(await readPredictions(path));
  const files = [await localFile(basename(path), resolve(path))];

  const submission = await withLab(watchInterruption(), async (client) => {
    const uploadId = uploadIdOf(files, request);
    await upload(client, uploadId, files);
    const id = await startRun(client, "/submissions", { ...request, upload: uploadId });
    say(`Submitted: ${(await client.locate()).publicUrl}/experiments/${id}`);
    return follow(client, `/submissions/${id}`, submissionSchema);
  });

  const { id, name, status, metrics, result } = submission;
  for (const warning of result?.warnings ?? []) say(`Warning: ${warning}`);
  if (json) print(JSON.stringify({ id, name, status, metrics, result }));
  requireSuccess(submission);
  if (json || !result) return;
  const { board, counts, unrankedBecause } = result;
  print(
    `${name} on ${board.split}, under ${board.protocol}: ${counts.correct} of ${counts.steps} steps are correct.`,
  );
  for (const line of formatMetrics(metrics)) print(line);
  print(unrankedBecause ? `Not ranked. ${unrankedBecause}` : "It is on the leaderboard.");
}
