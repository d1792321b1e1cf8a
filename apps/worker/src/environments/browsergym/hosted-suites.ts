import { messageOf } from "@tandem/core/common";
import { browsergymKind, type WorkerSuite } from "@tandem/core/environments";
import { z } from "zod";
import type { PythonProgram } from "../../programs/python-program.ts";
import type { ListingHost, SuiteListing } from "../runtime.ts";
import { ensureBrowserGym, startBrowserGym } from "./program.ts";

interface Part extends Pick<WorkerSuite, "maxSteps" | "seedless"> {
  /** Follows the benchmark's name. */
  suffix: string;
  /** Matches its tasks' names. */
  names: RegExp;
}

const whole: Part = { suffix: "", names: /^/, maxSteps: 30 };

/** The step limits are those of `browsergym-experiments`. Any other benchmark is one whole suite. */
const published = new Map<string, Part[]>([
  ["webarena", [{ ...whole, seedless: true }]],
  ["visualwebarena", [{ ...whole, seedless: true }]],
  // The answers of its test split are not published.
  ["assistantbench", [{ ...whole, names: /^validation\./, seedless: true }]],
  [
    "workarena",
    [
      // `update-private` is registered only as a step of the higher levels.
      { suffix: "/l1", names: /(?<!-l\d|\.update-private)$/, maxSteps: 15 },
      { suffix: "/l2", names: /-l2$/, maxSteps: 50 },
      { suffix: "/l3", names: /-l3$/, maxSteps: 50 },
    ],
  ],
]);

export async function startHosted(host: Omit<ListingHost, "signal">): Promise<PythonProgram> {
  const { config } = host;
  return startBrowserGym(config.browsergym.python ?? (await ensureBrowserGym(host)), config);
}

async function suitesOf(benchmark: string, host: ListingHost): Promise<WorkerSuite[]> {
  if (host.config.browsergym.origins?.length === 0) throw new Error("No origin is allowed.");
  const program = await startHosted(host);
  try {
    const all = await program.call("tasks", { benchmark }, z.array(z.string()));
    const parts = (published.get(benchmark) ?? [whole]).map(({ suffix, names, ...limits }) => ({
      ...limits,
      name: `browsergym-${benchmark}${suffix}`,
      tasks: all
        .filter((name) => names.test(name))
        .map((name) => `browsergym-${benchmark}/${name}`),
      protocol: browsergymKind.protocols[0],
      // What its sites hold cannot be hashed.
      version: "",
    }));
    const suites = parts.filter(({ tasks }) => tasks.length > 0);
    if (suites.length === 0) throw new Error(`It registers no task named ${benchmark}.NAME.`);
    return suites;
  } finally {
    await program.stop();
  }
}

export async function listHostedSuites(host: ListingHost): Promise<SuiteListing> {
  const listing: SuiteListing = { suites: [], problems: [] };
  for (const benchmark of host.config.browsergym.benchmarks) {
    try {
      listing.suites.push(...(await suitesOf(benchmark, host)));
    } catch (error) {
      listing.problems.push(`browsergym.${benchmark}: ${messageOf(error)}`);
    }
  }
  return listing;
}
