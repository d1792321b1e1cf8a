import { z } from "zod";
import { at, counted, InputError, isFields, nameSchema } from "../../common/index.ts";
import type { Lab } from "../lab.ts";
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
/** Each run is checked with its own copy of the settings. */
const MOST_CHARACTERS = 5_000_000;
/** Far more than any recipe has settings, or any setting's path has characters. */
const MOST_CHANGES = 200;
const LONGEST_PATH = 200;
/** Enough to keep a worker busy while one run waits for its slowest job. */
const RUNS_AT_ONCE = 3;

function refuseMany(changes: Settings, field: string): void {
  if (Object.keys(changes).length > MOST_CHANGES)
    throw InputError.at(field, `changes more than the limit of ${MOST_CHANGES} settings.`);
}

/** `changes` laid over `base`. A key may be a path, such as `grpo.steps`. Throws `InputError`. */
export function overlay(base: Settings, changes: Settings, prefix = ""): Settings {
  refuseMany(changes, prefix.slice(0, -1) || "changes");
  const settings = new Map(Object.entries(base));
  for (const [path, value] of Object.entries(changes)) {
    if (prefix.length + path.length > LONGEST_PATH) {
      const field = `${(prefix + path).slice(0, 40)}…`;
      throw InputError.at(field, `is longer than the limit of ${LONGEST_PATH} characters.`);
    }
    const [key = path, ...rest] = path.split(".");
    const change = rest.length > 0 ? { [rest.join(".")]: value } : value;
    const own = settings.get(key);
    settings.set(
      key,
      isFields(change) ? overlay(isFields(own) ? own : {}, change, `${prefix}${key}.`) : change,
    );
  }
  return Object.fromEntries(settings);
}

/** `size` is that of the whole experiment, in characters. */
function refuseExcess({ variants = {}, values = {}, seeds = [0] }: Sweep, size: number): void {
  refuseMany(values, "sweep.values");
  for (const [label, changes] of Object.entries(variants))
    refuseMany(changes ?? {}, `sweep.variants.${label}`);
  const runs = Object.values(values).reduce(
    (product, list) => product * list.length,
    Math.max(1, Object.keys(variants).length) * seeds.length,
  );
  if (runs > MOST_RUNS)
    throw InputError.at("sweep", `makes ${runs} runs. The most is ${MOST_RUNS}.`);
  if (runs * size > MOST_CHARACTERS) {
    throw InputError.at(
      "sweep",
      `makes ${runs} runs of an experiment of ${size} characters. The limit is ${MOST_CHARACTERS} in all: split it.`,
    );
  }
}

function variantsOf({ variants = {}, values = {} }: Sweep): { label: string; changes: Settings }[] {
  const named = Object.entries(variants).map(([label, changes]) => ({
    label,
    changes: changes ?? {},
  }));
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
        message: `${message} (In the sweep's run "${label.slice(0, LONGEST_PATH)}".)`,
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
  refuseExcess(sweep, JSON.stringify([base, sweep]).length);
  const variants = variantsOf(sweep);
  const seeds = sweep.seeds ? [...new Set(sweep.seeds)] : [undefined];
  const runs = seeds.flatMap((seed) =>
    variants.map((variant) => {
      const label = seededLabel(variant.label, seed);
      const changes = seed === undefined ? variant.changes : { ...variant.changes, seed };
      const configured = about(label, () => recipe.configure(overlay(base, changes)));
      return { variant, label, configured };
    }),
  );

  return {
    settings: { ...base, sweep },
    references: runs.flatMap(({ configured }) => configured.references),
    check(names) {
      for (const { label, configured } of runs) about(label, () => configured.check(names));
    },
    outline(names) {
      const first = at(runs, 0);
      const { steps, gainOver } = first.configured.outline(names);
      const each = seeds.length > 1 ? `, each with ${seeds.length} seeds` : "";
      const sweeps =
        variants.length > 1
          ? `Run ${variants.length} variants${each}, and compare them in one table. The first, "${first.label}", goes as follows.`
          : `Do as follows with ${counted(seeds.length, "seed")}, and give the mean of each score.`;
      return { steps: [sweeps, ...steps], gainOver };
    },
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
