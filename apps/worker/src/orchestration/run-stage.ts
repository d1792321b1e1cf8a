import {
  type InputOf,
  mismatches,
  type OperationName,
  type OutputOf,
  operations,
} from "@tandem/core/experiments";
import { deleteJobs, finishStage, listJobOutputs, openJobs, requestStage } from "@tandem/db";
import type { StageContext } from "../jobs/handler.ts";
import { handlers } from "../jobs/index.ts";
import type { SchedulerContext } from "./context.ts";
import { chooseStage } from "./own-stages.ts";
import { endpointsOf, fingerprintOf, requestKeyOf, sitesOf } from "./stage-fingerprint.ts";
import { awaitJobs, type RecipeRun } from "./stage-jobs.ts";

interface StageCall<Name extends OperationName> {
  position: number;
  scope: string;
  title: string;
  operation: Name;
  input: InputOf<Name>;
}

interface Part {
  input: unknown;
  played: readonly string[] | null;
}

/** Returns a stage's stored output, or fans it out into jobs and merges what they return. */
export async function runStage<Name extends OperationName>(
  scheduler: SchedulerContext,
  run: RecipeRun,
  call: StageCall<Name>,
): Promise<OutputOf<Name>> {
  const { store, config, fingerprints } = scheduler;
  const { experimentId } = run;
  const { operation, title } = call;
  const schemas = operations[operation];
  const input = schemas.input.parse(call.input);
  const request = { ...call, experimentId, input, requestKey: requestKeyOf(operation, input) };
  const handler = handlers[operation];
  const parts: Part[] = [];
  for (const job of await handler.split(input, { store }))
    parts.push({ input: job, played: (await handler.tasks?.(job, { store })) ?? null });
  const plays = parts.some(({ played }) => played !== null);
  const played = plays ? parts.flatMap((part) => part.played ?? []) : null;

  let wasShort = false;
  for (;;) {
    const fingerprint = await fingerprintOf(store.db, request, played, fingerprints.current);
    const key = await chooseStage(scheduler, { ...request, fingerprint });
    const stored = await requestStage(store.db, { ...request, key, fingerprint });
    if (stored) return schemas.output.parse(stored.output);

    const context = { store, config, stageKey: key };
    await openParts(context, request, parts);
    await awaitJobs(scheduler, run, { key, title, operation, fingerprint });
    if (mismatches(fingerprint, fingerprints.current).length > 0) continue;

    const merged = await mergeWhole(context, request, parts.length);
    if ("output" in merged)
      return schemas.output.parse(await finishStage(store.db, key, merged.output, experimentId));
    await deleteJobs(store.db, key);
    if (wasShort)
      throw new Error(`${title}: it lacks ${merged.lacks}. Resume the run to try again.`);
    wasShort = true;
  }
}

async function openParts(
  context: StageContext,
  { operation, input }: { operation: OperationName; input: unknown },
  parts: readonly Part[],
): Promise<void> {
  const { db } = context.store;
  const endpoints = await endpointsOf(db, input);
  const jobs = parts.map(async ({ input: job, played }) => ({
    input: job,
    gpus: await handlers[operation].gpus?.(job, context),
    resources: [...(await sitesOf(db, played)), ...endpoints],
  }));
  await openJobs(db, context.stageKey, await Promise.all(jobs));
}

async function mergeWhole<Name extends OperationName>(
  context: StageContext,
  { operation, input }: { operation: Name; input: InputOf<Name> },
  jobCount: number,
): Promise<{ output: OutputOf<Name> } | { lacks: string }> {
  const handler = handlers[operation];
  const results = await listJobOutputs(context.store.db, context.stageKey);
  if (results.length !== jobCount) return { lacks: `the results of its ${jobCount} jobs` };
  const output = await handler.merge(input, results, context);
  const lacks = handler.lacks?.(input, output);
  return lacks === undefined ? { output } : { lacks };
}
