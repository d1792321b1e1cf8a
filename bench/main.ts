import { rm } from "node:fs/promises";
import { availableParallelism, loadavg } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { InputError } from "@tandem/core/common";
import { temporaryFolder } from "../tests/testing/command.ts";
import { act } from "./act.ts";
import { apps } from "./apps/index.ts";
import { type Benchmark, rounded } from "./benchmark.ts";
import { controls } from "./controls.ts";
import { datasets } from "./datasets.ts";
import { demonstrations } from "./demonstrations.ts";
import { examples } from "./examples.ts";
import { marks } from "./marks.ts";
import { pages } from "./pages.ts";
import { queries } from "./queries/index.ts";
import { scaling } from "./scale.ts";
import { decision } from "./speed/decision.ts";
import { evaluate } from "./speed/evaluate.ts";
import { memory } from "./speed/memory.ts";
import { rollout } from "./speed/rollout.ts";
import { train } from "./speed/train.ts";

const benchmarks = new Map<string, Benchmark>([
  ["rollout", rollout],
  ["apps", apps],
  ["train", train],
  ["decision", decision],
  ["evaluate", evaluate],
  ["memory", memory],
  ["datasets", datasets],
  ["demonstrations", demonstrations],
  ["marks", marks],
  ["examples", examples],
  ["act", act],
  ["scale", scaling],
  ["pages", pages],
  ["controls", controls],
  ["queries", queries],
]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    json: { type: "boolean" },
    scale: { type: "string", default: "1" },
    seed: { type: "string", default: "0" },
  },
});
const [name = "", ...given] = positionals;
const paths = given.map((path) => resolve(process.env.INIT_CWD ?? "", path));
const benchmark = benchmarks.get(name);
const scale = Number(values.scale);
const seed = Number(values.seed);
if (!benchmark || !(scale > 0) || !Number.isInteger(seed)) {
  const names = [...benchmarks.keys()].join("|");
  console.error(
    `Usage: npm run -s bench -- ${names} [PATH...] [--json] [--scale FRACTION] [--seed N]`,
  );
  process.exit(2);
}

const folder = await temporaryFolder();
try {
  const { figures, misses } = await benchmark({ scale, seed, folder, paths });
  const load = loadavg().map(rounded);
  const machine = { cores: availableParallelism(), load, node: process.versions.node };
  const report = { ...figures, scale, machine };
  console.log(JSON.stringify(report, null, values.json ? 0 : 2));
  for (const miss of scale === 1 ? misses : []) {
    console.error(`Missed: ${miss}`);
    process.exitCode = 1;
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
} finally {
  await rm(folder, { recursive: true, force: true });
}
