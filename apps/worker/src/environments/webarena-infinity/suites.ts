import { groupBy, messageOf } from "@tandem/core/common";
import { infinityKind, infinitySuiteName, type WorkerSuite } from "@tandem/core/environments";
import { hashJson } from "@tandem/db";
import type { ListingHost, SuiteListing } from "../runtime.ts";
import { type CloneTask, hashOfApp, listApps, tasksOf } from "./clone.ts";
import { type LeftOut, Survey } from "./survey.ts";

/** The limit of the published results. */
const MAX_STEPS = 50;

interface Surveyed extends CloneTask {
  flaw?: LeftOut[number];
  appHash: string;
}

function suiteOf(name: string, all: readonly Surveyed[]): WorkerSuite {
  const kept = all.filter(({ flaw }) => !flaw);
  const graded = kept.flatMap(({ id, difficulty }) => (difficulty ? [[id, difficulty]] : []));
  return {
    name,
    tasks: kept.map(({ id }) => id),
    leftOut: all.flatMap(({ flaw }) => flaw ?? []),
    difficulties: Object.fromEntries(graded),
    seedless: true,
    protocol: infinityKind.protocols[0],
    maxSteps: MAX_STEPS,
    version: hashJson([...new Set(all.map(({ appHash }) => appHash))]),
  };
}

/** One for each app's graded tasks, one for its function tasks, and one for all graded tasks. */
export async function listInfinitySuites(host: ListingHost): Promise<SuiteListing> {
  const survey = new Survey(host);
  const [tasks, graded]: [Surveyed[], Surveyed[]] = [[], []];
  const problems: string[] = [];
  try {
    for (const app of listApps(host.config)) {
      try {
        const [leftOut, appHash] = [await survey.leftOutOf(app), hashOfApp(app)];
        const own = tasksOf(app).map((each) => ({
          ...each,
          appHash,
          flaw: leftOut.find(({ task }) => task === each.id),
        }));
        if (own.every(({ flaw }) => flaw)) throw new Error("It has no task that can be scored.");
        tasks.push(...own);
        graded.push(...own.filter(({ suite }) => suite === infinitySuiteName(app.name)));
      } catch (error) {
        host.signal.throwIfAborted();
        problems.push(`${app.name}: ${messageOf(error)}`);
      }
    }
  } finally {
    await survey.close();
  }
  const suites = [...groupBy(tasks, ({ suite }) => suite)].map(([name, own]) => suiteOf(name, own));
  // Without one of its apps, the whole would be another benchmark under the same name.
  if (problems.length === 0) suites.push(suiteOf(infinitySuiteName(), graded));
  return { suites: suites.filter((suite) => suite.tasks.length > 0), problems };
}
