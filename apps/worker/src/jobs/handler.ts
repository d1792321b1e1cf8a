import { at } from "@tandem/core/common";
import {
  type InputOf,
  type OperationName,
  type OutputOf,
  operations,
} from "@tandem/core/experiments";
import type { Store } from "@tandem/db";
import type { z } from "zod";
import type { Config } from "../config.ts";
import type { RunnerContext } from "../runner/context.ts";
import type { CurrentJob } from "../runner/current-job.ts";

export interface StageContext {
  store: Store;
  config: Config;
  stageKey: string;
}

export interface JobContext extends StageContext, CurrentJob {
  runner: RunnerContext;
  /** Reports the share that is done. Call it often: it throws once the job is to stop. */
  progress(fraction: number): void;
  /** Call it where all work so far is stored. It throws if the job is to wait for another turn. */
  yieldIfAsked(): void;
}

/**
 * How an operation is carried out. `split` and `merge` run in the queue's process and must be
 * light; `run` runs in a runner, at least once for each job, so what it writes is idempotent.
 */
export interface Handler<Name extends OperationName, Job = unknown, Result = unknown> {
  split(input: InputOf<Name>, context: Pick<StageContext, "store">): Job[] | Promise<Job[]>;
  /** The tasks that a job plays in a browser, or null for none. Their pages or sites join the stage's key. */
  tasks?(job: Job, context: Pick<StageContext, "store">): Promise<readonly string[] | null>;
  /** How many GPUs a job needs, by default none. It waits for a worker that has them free. */
  gpus?(job: Job, context: StageContext): Promise<number>;
  run(job: Job, context: JobContext): Promise<Result>;
  merge(
    input: InputOf<Name>,
    results: Result[],
    context: StageContext,
  ): OutputOf<Name> | Promise<OutputOf<Name>>;
  /** What an output lacks of all that was asked for, where the count of its jobs does not show that. */
  lacks?(input: InputOf<Name>, output: OutputOf<Name>): string | undefined;
}

/** An operation that fans out. Jobs and results pass through the database, so both are parsed. */
export function fanOut<Name extends OperationName, Job, Result>(
  schemas: { operation: Name; job: z.ZodType<Job>; result: z.ZodType<Result> },
  { split, tasks, gpus, run, merge, lacks }: Handler<NoInfer<Name>, NoInfer<Job>, NoInfer<Result>>,
): Handler<Name> {
  return {
    split,
    lacks,
    tasks: tasks && ((job, context) => tasks(schemas.job.parse(job), context)),
    gpus: gpus && ((job, context) => gpus(schemas.job.parse(job), context)),
    run: (job, context) => run(schemas.job.parse(job), context),
    merge: (input, results, context) =>
      merge(
        input,
        results.map((result) => schemas.result.parse(result)),
        context,
      ),
  };
}

/** An operation that is a single job. */
export function oneJob<Name extends OperationName>(
  operation: Name,
  run: (input: InputOf<Name>, context: JobContext) => Promise<OutputOf<Name>>,
  gpus?: Handler<Name, InputOf<Name>>["gpus"],
): Handler<Name> {
  const { input, output } = operations[operation];
  return fanOut(
    { operation, job: input, result: output },
    { split: (whole) => [whole], gpus, run, merge: (_, results) => at(results, 0) },
  );
}
