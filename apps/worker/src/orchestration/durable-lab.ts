import { parseSuite } from "@tandem/core/environments";
import { everyStage, type Lab, type OperationName, type Stage } from "@tandem/core/experiments";
import {
  addCurvePoints,
  addLogOnce,
  addSuite,
  type Experiment,
  getDataset,
  getJson,
  nameRunDataset,
  publishResult,
  registerRunAgent,
  saveReport,
} from "@tandem/db";
import type { SchedulerContext } from "./context.ts";
import { runStage } from "./run-stage.ts";
import type { RecipeRun } from "./stage-jobs.ts";

/** The lab that a recipe sees, kept in PostgreSQL. */
export function durableLab(
  scheduler: SchedulerContext,
  experiment: Experiment,
  run: RecipeRun,
): Lab {
  const { id, name } = experiment;
  const { store } = scheduler;
  const working = <Result>(call: Promise<Result>): Promise<Result> => run.activity.working(call);
  let position = 0;

  const labWithin = (scope: string): Lab => {
    const scoped = (text: string): string => (scope ? `${scope} · ${text}` : text);
    const stage =
      <Name extends OperationName>(operation: Name): Stage<Name> =>
      (title, input) =>
        working(
          runStage(scheduler, run, {
            position: position++,
            scope,
            title: scoped(title),
            operation,
            input,
          }),
        );

    return {
      experimentName: scope ? `${name} (${scope})` : name,
      runId: `${id}/${scope}`,
      within: (inner) => labWithin(scoped(inner)),
      ...everyStage(stage),
      getDataset: (dataset) => working(getDataset(store.db, dataset)),
      read: (blob, schema) => working(getJson(store.blobs, blob, schema)),
      report: (report) => working(saveReport(store.db, id, scope, report)),
      registerAgent: (agentName, spec) =>
        working(registerRunAgent(store.db, experiment, agentName, spec)),
      nameDataset: (dataset, datasetName) =>
        working(nameRunDataset(store.db, experiment, dataset, datasetName)),
      addSuite: async (suite) => {
        await working(addSuite(store.db, parseSuite(suite), experiment.submittedBy));
      },
      publish: (publication) => working(publishResult(store, id, publication, scope)),
      plot: (points) => working(addCurvePoints(store.db, id, points, scope)),
      log: (message) => working(addLogOnce(store.db, id, "info", scoped(message))),
      warn: (message) => working(addLogOnce(store.db, id, "warning", scoped(message))),
    };
  };
  return labWithin("");
}
