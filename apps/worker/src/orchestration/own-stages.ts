import {
  type InputOf,
  mismatches,
  type OperationName,
  operations,
  type StageFingerprint,
} from "@tandem/core/experiments";
import { addLogOnce, dropStage, hashJson, listOwnStages, type StoredStage } from "@tandem/db";
import { handlers } from "../jobs/index.ts";
import type { SchedulerContext } from "./context.ts";
import { requestKeyOf } from "./stage-fingerprint.ts";

interface Request<Name extends OperationName> {
  experimentId: string;
  title: string;
  operation: Name;
  input: InputOf<Name>;
  requestKey: string;
  fingerprint: StageFingerprint;
}

/**
 * The key of the stage that answers a request. A run keeps what it has finished under another
 * fingerprint, and goes on with what it does not share, which it may have paid for. The rest starts again.
 */
export async function chooseStage<Name extends OperationName>(
  { store: { db }, fingerprints }: SchedulerContext,
  request: Request<Name>,
): Promise<string> {
  const { experimentId, title, operation, input, requestKey, fingerprint } = request;
  const schemas = operations[operation];
  const isSame = (stage: StoredStage): boolean =>
    requestKeyOf(operation, schemas.input.safeParse(stage.input).data) === requestKey;
  const isUsable = (stage: StoredStage): boolean => {
    if (!stage.finishedAt)
      return fingerprint.run !== undefined || stage.key === hashJson([requestKey, fingerprint]);
    const output = schemas.output.safeParse(stage.output);
    return output.success && !handlers[operation].lacks?.(input, output.data);
  };
  const warn = (message: string): Promise<void> => addLogOnce(db, experimentId, "warning", message);
  const changes = (stage: StoredStage): string =>
    mismatches(stage.fingerprint, fingerprints.current).join(" and ");

  const own = (await listOwnStages(db, request)).filter(isSame);
  const kept = own.find(isUsable);
  for (const stage of own.filter((each) => !isUsable(each))) {
    const cause = stage.finishedAt
      ? "its stored result is not whole"
      : `the worker's ${changes(stage) || "setup"} changed while it ran`;
    await warn(`"${title}" starts again, because ${cause}.`);
    await dropStage(db, experimentId, stage.key);
  }
  if (kept && changes(kept)) {
    await warn(
      `The worker's ${changes(kept)} changed during this run, which keeps the work that it had done before. For figures that mix nothing, run it again.`,
    );
  }
  return kept?.key ?? hashJson([requestKey, fingerprint]);
}
