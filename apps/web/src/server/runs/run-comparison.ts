import { at, groupBy, InputError } from "@tandem/core/common";
import { chartMeanings, settingsThatDiffer } from "@tandem/core/experiments";
import { differenceOn, metricSchema } from "@tandem/core/scoring";
import {
  type Experiment,
  listCharts,
  listCurveScopes,
  listResultViews,
  type ResultView,
  type Store,
} from "@tandem/db";
import { z } from "zod";
import { resultSchema } from "../api/schemas.ts";
import { chartSchema, pointsSchema } from "./chart.ts";
import { experimentSchema, withProgress } from "./experiment-view.ts";
import { boardDifferences, type ItemChoice, loadPair, unsharedSchema } from "./pairing.ts";
import { pinnedSettings } from "./run-document.ts";

const comparedRunSchema = z.object({
  experiment: experimentSchema,
  results: z.array(resultSchema).describe("The one that stands for the run comes first."),
  difference: metricSchema.nullable().describe("That result less the first run's, paired."),
  unshared: unsharedSchema.nullable(),
  boardsDifferIn: z.array(z.string()).describe("What keeps the pair off one leaderboard."),
  unpairedBecause: z.string().nullable(),
});
type ComparedRun = z.input<typeof comparedRunSchema>;

const overlaySchema = chartSchema
  .pick({ title: true, meaning: true, axis: true, unit: true })
  .extend({
    series: z.string(),
    runs: z.array(pointsSchema).describe("Each run's points, in the order of `ids`."),
  });

export const runComparisonSchema = z.object({
  runs: z.array(comparedRunSchema),
  settings: z
    .array(z.object({ path: z.string(), values: z.array(z.unknown()) }))
    .describe("Those that differ, with each run's value or null. The recipe and the code count."),
  curves: z.array(overlaySchema),
});
export type RunComparison = z.infer<typeof runComparisonSchema>;

/** The first run is the baseline. */
export async function compareRuns(
  store: Store,
  runs: readonly Experiment[],
  choice: ItemChoice,
): Promise<z.input<typeof runComparisonSchema>> {
  const [views, results, settings, curves] = await Promise.all([
    withProgress(store.db, runs),
    resultsOf(store, runs),
    Promise.all(runs.map((run) => conditionsOf(store, run))),
    overlay(store, runs),
  ]);
  const [baseline] = at(results, 0);
  const compared = views.map(async (experiment, index) => {
    const own = at(results, index);
    const paired = index === 0 ? UNPAIRED : await pair(store, choice, own[0], baseline);
    return { experiment, results: own, ...paired };
  });
  return { runs: await Promise.all(compared), settings: settingsThatDiffer(settings), curves };
}

/** A run stands on its own agent's newest result, and on a board that the baseline has too. */
async function resultsOf({ db }: Store, runs: readonly Experiment[]): Promise<ResultView[][]> {
  const firstWhere = (results: ResultView[], test: (result: ResultView) => boolean): ResultView[] =>
    results.toSorted((a, b) => Number(test(b)) - Number(test(a)));
  const all = await Promise.all(
    runs.map(async ({ id, agent }) => {
      const newest = (await listResultViews(db, { experimentId: id })).reverse();
      return firstWhere(newest, ({ entrant }) => entrant === agent);
    }),
  );
  const [first = [], ...others] = all;
  const boards = new Set(others.flat().map(({ boardKey }) => boardKey));
  const baseline = firstWhere(first, ({ boardKey }) => boards.has(boardKey));
  const onItsBoard = ({ boardKey }: ResultView): boolean => boardKey === baseline[0]?.boardKey;
  return [baseline, ...others.map((results) => firstWhere(results, onItsBoard))];
}

type Pairing = Pick<ComparedRun, "difference" | "unshared" | "boardsDifferIn" | "unpairedBecause">;
const UNPAIRED: Pairing = {
  difference: null,
  unshared: null,
  boardsDifferIn: [],
  unpairedBecause: null,
};

async function pair(
  store: Store,
  choice: ItemChoice,
  own?: ResultView,
  baseline?: ResultView,
): Promise<Pairing> {
  if (!own || !baseline) {
    return { ...UNPAIRED, unpairedBecause: `${own ? "The baseline" : "It"} has no result.` };
  }
  try {
    const { after, before, unshared } = await loadPair(store, own, baseline, choice);
    return {
      difference: differenceOn(after.board, after.paired, before.paired),
      unshared,
      boardsDifferIn: boardDifferences(after.board, before.board),
      unpairedBecause: null,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...UNPAIRED, unpairedBecause: error.problems.map(({ message }) => message).join(" ") };
  }
}

/** Two runs of one file differ all the same when a name has moved on, or the code has. */
async function conditionsOf({ db }: Store, run: Experiment): Promise<Record<string, unknown>> {
  const settings = await pinnedSettings(db, run, (name, id) => `${name} (${id.slice(0, 8)})`);
  const { tandem, commit } = run.software.at(-1) ?? {};
  return { recipe: run.recipe, ...settings, software: { tandem, commit: commit?.slice(0, 8) } };
}

/** One chart for each series, with the curves that each run's own page opens on. */
async function overlay(
  { db }: Store,
  runs: readonly Experiment[],
): Promise<z.input<typeof overlaySchema>[]> {
  const drawn = await Promise.all(
    runs.map(async ({ id }, run) => {
      const scopes = await listCurveScopes(db, id);
      const charts = await listCharts(db, id, scopes.includes("") ? "" : (scopes[0] ?? ""));
      return charts.flatMap(({ title, axis, unit, series }) =>
        series.map(({ name, points }) => ({
          chart: { title, meaning: chartMeanings.get(title), axis, unit, series: name },
          run,
          points,
        })),
      );
    }),
  );
  return [...groupBy(drawn.flat(), ({ chart }) => JSON.stringify(chart)).values()]
    .sort((a, b) => b.length - a.length)
    .map((curves) => ({
      ...at(curves, 0).chart,
      runs: runs.map((_, index) => curves.find(({ run }) => run === index)?.points ?? []),
    }));
}
