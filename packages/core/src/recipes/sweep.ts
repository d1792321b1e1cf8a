import { z } from "zod";
import { at, InputError, nameSchema } from "../common/index.ts";
import type { Lab } from "../lab/index.ts";
import type { ConfiguredRecipe, Recipe, RecipeResult } from "./recipe.ts";
import { whole } from "./settings.ts";
import { sweepMetrics, sweepTable } from "./sweep-table.ts";

export type Settings = Record<string, unknown>;

export const sweepSchema = z
  .strictObject({
    variants: z
      .record(nameSchema, z.record(z.string(), z.unknown()).nullable())
      .optional()
      .describe("Named changes to the settings."),
    values: z
      .record(z.string(), z.array(z.unknown()).min(1))
      .optional()
      .describe("Values by setting, such as reward.weighting. Every combination runs."),
    seeds: z
      .array(whole(0, 2 ** 31 - 1))
      .min(1)
      .optional()
      .describe("Each variant runs once with each."),
  })
  .describe("Runs the recipe several times, and compares the runs in one table.");
export type Sweep = z.infer<typeof sweepSchema>;

const MOST_RUNS = 200;
/** Enough to keep a worker busy while one run waits for its slowest job. */
const RUNS_AT_ONCE = 3;

export const isSettings = (value: unknown): value is Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** `changes` laid over `base`. A key may be a path, such as `grpo.steps`. */
export function overlay(base: Settings, changes: Settings): Settings {
  const settings = new Map(Object.entries(base));
  for (const [path, value] of Object.entries(changes)) {
    const [key = path, ...rest] = path.split(".");
    const change = rest.length > 0 ? { [rest.join(".")]: value } : value;
    const own = settings.get(key);
    settings.set(key, isSettings(change) ? overlay(isSettings(own) ? own : {}, change) : change);
  }
  return Object.fromEntries(settings);
}

function variantsOf({
  variants = {},
  values = {},
  seeds = [0],
}: Sweep): { label: string; changes: Settings }[] {
  const named = Object.entries(variants).map(([label, changes]) => ({
    label,
    changes: changes ?? {},
  }));
  const runs = Object.values(values).reduce(
    (product, list) => product * list.length,
    Math.max(1, named.length) * seeds.length,
  );
  if (runs > MOST_RUNS)
    throw InputError.at("sweep", `makes ${runs} runs. The most is ${MOST_RUNS}.`);

  let all = named.length > 0 ? named : [{ label: "", changes: {} }];
  for (const [path, list] of Object.entries(values)) {
    const distinct = new Map(
      list.map((value) => [
        `${path} ${typeof value === "string" ? value : JSON.stringify(value)}`,
        value,
      ]),
    );
    all = all.flatMap(({ label, changes }) =>
      [...distinct].map(([said, value]) => ({
        label: label ? `${label}, ${said}` : said,
        changes: { ...changes, [path]: value },
      })),
    );
  }
  return all.map(({ label, changes }) => ({ label: label || "as given", changes }));
}

const seededLabel = (label: string, seed: number | undefined): string =>
  seed === undefined ? label : `${label}, seed ${seed}`;

/** The scope of each of its runs. */
export function scopesOf(sweep: Sweep): string[] {
  const seeds = sweep.seeds ?? [undefined];
  return variantsOf(sweep).flatMap(({ label }) => seeds.map((seed) => seededLabel(label, seed)));
}

export const isBudgetPath = (path: string): boolean => /^budget(\.|$)/.test(path);

/** Says which run of the sweep a refusal is about. */
function about<T>(label: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(
      error.problems.map(({ field, message }) => ({
        field,
        message: `${message} (In the sweep's run "${label}".)`,
      })),
    );
  }
}

/** One experiment that runs every variant with every seed. Stages with equal inputs run once. */
export function configureSweep(recipe: Recipe, given: Settings, sweep: Sweep): ConfiguredRecipe {
  const base = recipe.configure(given).settings;
  if (sweep.seeds && !("seed" in base)) {
    throw InputError.at("sweep.seeds", "this recipe trains nothing, so it has no seed to vary.");
  }
  const budgetPath = Object.keys(sweep.values ?? {}).find(isBudgetPath);
  if (budgetPath) {
    throw InputError.at(
      `sweep.values.${budgetPath}`,
      "a budget changes no result, so it cannot be varied. Set it beside `sweep`, for all runs together, or in a named variant.",
    );
  }
  const variants = variantsOf(sweep);
  const seeds = sweep.seeds ? [...new Set(sweep.seeds)] : [undefined];
  const runs = seeds.flatMap((seed) =>
    variants.map((variant) => {
      const label = seededLabel(variant.label, seed);
      const settings = overlay(
        base,
        seed === undefined ? variant.changes : { ...variant.changes, seed },
      );
      return { variant, label, configured: about(label, () => recipe.configure(settings)) };
    }),
  );

  return {
    settings: { ...base, sweep },
    references: runs.flatMap(({ configured }) => configured.references),
    prepare: (names) =>
      runs.reduce(
        (total, { label, configured }) => total + about(label, () => configured.prepare(names)),
        0,
      ),
    async run(lab: Lab, names) {
      const results: RecipeResult[] = [];
      const waiting = runs.entries();
      const work = async (): Promise<void> => {
        for (const [index, { label, configured }] of waiting)
          results[index] = await configured.run(lab.within(label), names);
      };
      await Promise.all(Array.from({ length: RUNS_AT_ONCE }, work));

      const rows = variants.map((variant) => ({
        label: variant.label,
        runs: results.filter((_, index) => at(runs, index).variant === variant),
      }));
      await lab.report(sweepTable(rows));
      return { agent: null, metrics: sweepMetrics(at(rows, 0).runs) };
    },
  };
}
