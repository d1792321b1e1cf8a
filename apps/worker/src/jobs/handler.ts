import { at } from "@tandem/core/common";
import { type InputOf, type OperationName, type OutputOf, operations } from "@tandem/core/lab";
import type { Store } from "@tandem/db";
import type { z } from "zod";
import type { Workbench } from "../runner/workbench.ts";

export interface StageContext {
  store: Store;
  stageKey: string;
}

export interface JobContext extends StageContext {
  workbench: Workbench;
  /** Reports the share that is done. Call it often: it throws once the job is to stop. */
  progress(fraction: number): void;
  /** Writes to the log of every experiment that waits for this job. */
  warn(message: string): void;
}

/**
 * How an operation is carried out. `split` and `merge` run in the queue's process and must be
 * light; `run` runs in a runner, at least once for each job, so what it writes is idempotent.
 */
export interface Handler<Name extends OperationName, Job = unknown, Result = unknown> {
  split(input: InputOf<Name>, context: StageContext): Job[] | Promise<Job[]>;
  run(job: Job, context: JobContext): Promise<Result>;
  merge(
    input: InputOf<Name>,
    results: Result[],
    context: StageContext,
  ): OutputOf<Name> | Promise<OutputOf<Name>>;
}

/** An operation that fans out. Jobs and results pass through the database, so both are parsed. */
export function fanOut<Name extends OperationName, Job, Result>(
  schemas: { operation: Name; job: z.ZodType<Job>; result: z.ZodType<Result> },
  { split, run, merge }: Handler<NoInfer<Name>, NoInfer<Job>, NoInfer<Result>>,
): Handler<Name> {
  return {
    split,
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
): Handler<Name> {
  const { input, output } = operations[operation];
  return fanOut(
    { operation, job: input, result: output },
    { split: (whole) => [whole], run, merge: (_, results) => at(results, 0) },
  );
}
