import { at, groupBy, range } from "../common/index.ts";
import { countWithExamples } from "./examples.ts";
import type { Metric, Metrics } from "./metric.ts";
import type { Headline } from "./protocol.ts";
import type { Item } from "./score.ts";
import { EPISODES, estimate, RATE_RANGE, STEPS_BY_EPISODE, type Stratum } from "./statistics.ts";
import { describeStep, type StepRecord } from "./step-record.ts";
import type { Verdict } from "./verdict.ts";

/** Positions in the table, in rising order. */
export type Rows = readonly number[];

/** A step whose part is undefined is left out of that metric. */
type Part = (verdict: Verdict) => number | boolean | undefined;

const parts: Record<string, Part> = {
  stepSuccess: (verdict) => verdict.correct,
  typeAccuracy: (verdict) => verdict.typeCorrect,
  elementAccuracy: (verdict) => verdict.elementCorrect,
  operationF1: (verdict) => verdict.operationF1,
};

/** Judged steps, sorted by episode and kept in columns, since every breakdown passes over them. */
export class StepTable {
  readonly episodes: { steps: number; succeeded: boolean }[] = [];
  private readonly episodeOf: number[] = [];
  private readonly strata: (string | undefined)[] = [];
  /** NaN where the metric does not apply to the step. */
  private readonly columns: { metric: string; partOf: Part; scores: Float64Array }[];

  constructor(
    private readonly headline: Headline,
    private readonly records: readonly StepRecord[],
  ) {
    this.columns = Object.entries(parts).map(([metric, partOf]) => ({
      metric,
      partOf,
      scores: new Float64Array(records.length),
    }));
    // One pass, because sorted records lie scattered in memory.
    for (let row = 0; row < records.length; row++) {
      const { episode, verdict, stratum } = at(records, row);
      if (episode !== records[row - 1]?.episode) this.episodes.push({ steps: 0, succeeded: true });
      const current = at(this.episodes, this.episodes.length - 1);
      current.steps += 1;
      current.succeeded &&= verdict.correct;
      this.episodeOf.push(this.episodes.length - 1);
      this.strata.push(stratum);
      for (const { scores, partOf } of this.columns) scores[row] = Number(partOf(verdict));
    }
  }

  /** Every metric that applies to these rows, averaged as the protocol's headline is. */
  metrics(rows: Rows = range(this.records.length)): Metrics {
    const groups = rows.every((row) => this.strata[row] !== undefined)
      ? [...groupBy(rows, (row) => this.strata[row]).values()]
      : [rows];
    const strata = groups.map((group) => this.cutIntoEpisodes(group));

    const metrics: Metrics = {};
    for (const { metric: name, scores } of this.columns) {
      const metric = this.stepMetric(strata, scores);
      if (metric.n > 0) metrics[name] = metric;
    }
    // A breakdown by action type, for one, holds only parts of episodes.
    const isWhole = (steps: Rows): boolean => steps.length === this.episodeAt(at(steps, 0)).steps;
    if (strata.every((episodes) => episodes.every(isWhole))) {
      const successes = strata.map((episodes) => ({
        totals: episodes.map((steps) => Number(this.episodeAt(at(steps, 0)).succeeded)),
        weights: episodes.map(() => 1),
      }));
      metrics.episodeSuccess = estimate(successes, RATE_RANGE, strata.flat().length, EPISODES);
    }
    return metrics;
  }

  /** The items whose headline is `stepSuccess`. */
  items(): Item[] {
    const stratified = !this.strata.includes(undefined);
    return this.records.map(({ episode, index, stratum, verdict }, row) => {
      const item: Item = { cluster: episode, id: String(index), value: Number(verdict.correct) };
      if (this.headline.over === "episodes") item.weight = 1 / this.episodeAt(row).steps;
      if (stratified) item.stratum = stratum;
      return item;
    });
  }

  /** Says where a mean over strata is not the one that the benchmark publishes. */
  warnings(): string[] {
    if (this.headline.over !== "strata") return [];
    const { noun, expected } = this.headline;
    const outside = this.records.filter(({ stratum }) => stratum === undefined);
    if (outside.length === this.records.length) return [];
    if (outside.length > 0) {
      const steps = countWithExamples(outside, describeStep);
      return [`The score is pooled, because some steps are in none of the ${noun}: ${steps}.`];
    }
    const { size } = new Set(this.strata);
    if (size === expected) return [];
    return [`The score is a mean over ${noun}: ${size} here, ${expected} in the benchmark.`];
  }

  private episodeAt(row: number): { steps: number; succeeded: boolean } {
    return at(this.episodes, at(this.episodeOf, row));
  }

  private cutIntoEpisodes(rows: Rows): Rows[] {
    const episodes: Rows[] = [];
    let start = 0;
    for (let end = 1; end <= rows.length; end++) {
      const next = rows[end];
      if (next !== undefined && this.episodeOf[next] === this.episodeOf[at(rows, start)]) continue;
      episodes.push(rows.slice(start, end));
      start = end;
    }
    return episodes;
  }

  private stepMetric(strata: readonly Rows[][], scores: Float64Array): Metric {
    const perEpisode = this.headline.over === "episodes";
    let n = 0;
    const sums = strata.map((episodes) => {
      const stratum: Stratum = { totals: [], weights: [] };
      for (const rows of episodes) {
        let total = 0;
        let steps = 0;
        for (const row of rows) {
          const score = scores[row] ?? Number.NaN;
          if (Number.isNaN(score)) continue;
          total += score;
          steps += 1;
        }
        if (steps === 0) continue;
        stratum.totals.push(perEpisode ? total / steps : total);
        stratum.weights.push(perEpisode ? 1 : steps);
        n += steps;
      }
      return stratum;
    });
    return estimate(sums, RATE_RANGE, n, STEPS_BY_EPISODE);
  }
}
