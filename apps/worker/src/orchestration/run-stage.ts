import { type InputOf, type OperationName, type OutputOf, operations } from "@tandem/core/lab";
import {
  findExperiment,
  finishStage,
  hashJson,
  listJobOutputs,
  listJobStates,
  mentionsEndpoint,
  openJobs,
  requestStage,
} from "@tandem/db";
import { handlers } from "../jobs/index.ts";
import type { Orchestra } from "./orchestra.ts";

/** The recipe is to stop without failing: its experiment was cancelled, or the worker is stopping. */
export class Interruption extends Error {}

interface StageCall<Name extends OperationName> {
  experimentId: string;
  position: number;
  scope: string;
  title: string;
  operation: Name;
  input: InputOf<Name>;
}

/** How soon a recipe learns of a cancel, or of a job that ended on another worker. */
const POLL_MS = 500;

/** Returns a stage's stored output, or fans it out into jobs and merges what they return. */
export async function runStage<Name extends OperationName>(
  orchestra: Orchestra,
  call: StageCall<Name>,
  over: AbortSignal,
): Promise<OutputOf<Name>> {
  const { store } = orchestra;
  const { version, input: inputSchema, output: outputSchema } = operations[call.operation];
  const input = inputSchema.parse(call.input);
  // A server can change behind its name, and a run pays for its own replies: so such a stage is not shared.
  const owner = (await mentionsEndpoint(store.db, input)) ? [call.experimentId] : [];
  const key = hashJson([call.operation, version, input, ...owner]);
  const stored = await requestStage(store.db, { ...call, key, input });
  if (stored) return outputSchema.parse(stored.output);

  const handler = handlers[call.operation];
  const context = { store, config: orchestra.config, stageKey: key };
  const parts = (await handler.split(input, context)).map(async (job) => ({
    input: job,
    gpus: await handler.gpus?.(job, context),
  }));
  await openJobs(store.db, key, await Promise.all(parts));
  await awaitJobs(orchestra, call, key, over);
  const output = await handler.merge(input, await listJobOutputs(store.db, key), context);
  return outputSchema.parse(await finishStage(store.db, key, output));
}

async function awaitJobs(
  { store, logger, stopping, jobEnds }: Orchestra,
  call: { experimentId: string; title: string; operation: string },
  key: string,
  over: AbortSignal,
): Promise<void> {
  const unfinished = (await listJobStates(store.db, key)).filter(
    ({ status }) => status !== "succeeded",
  );
  // The reconciler sends them too, so a queue that is down only delays the run.
  await store.queues
    .sendJobs(unfinished.map((job) => ({ ...job, operation: call.operation })))
    .catch((error: unknown) => logger.error({ err: error }, "Cannot send a stage's jobs"));

  for (;;) {
    // Listening starts before the query, so that no job ends unnoticed between the two.
    const news = new Promise<void>((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        jobEnds.off(key, wake);
        resolve();
      };
      const timer = setTimeout(wake, POLL_MS);
      jobEnds.on(key, wake);
    });
    const [jobs, experiment] = await Promise.all([
      listJobStates(store.db, key),
      findExperiment(store.db, call.experimentId),
    ]);
    if (stopping.aborted || over.aborted || experiment?.status !== "running")
      throw new Interruption();
    const failed = jobs.find(({ status }) => status === "failed");
    if (failed) throw new Error(`${call.title}: ${failed.error}`);
    if (jobs.every(({ status }) => status === "succeeded")) return;
    await news;
  }
}
