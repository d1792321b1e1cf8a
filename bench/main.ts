import { rm } from "node:fs/promises";
import { availableParallelism, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { temporaryFolder } from "../tests/command.ts";
import { type Benchmark, rounded } from "./benchmark.ts";
import { datasets } from "./datasets.ts";

const benchmarks = new Map<string, Benchmark>([["datasets", datasets]]);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { json: { type: "boolean" }, scale: { type: "string", default: "1" } },
});
const benchmark = benchmarks.get(positionals.join(" "));
const scale = Number(values.scale);
if (!benchmark || !(scale > 0)) {
  const names = [...benchmarks.keys()].join("|");
  console.error(`Usage: npm run -s bench -- ${names} [--json] [--scale FRACTION]`);
  process.exit(2);
}

const folder = await temporaryFolder();
try {
  const { figures, misses } = await benchmark({ scale, folder });
  const load = loadavg().map(rounded);
  const machine = { cores: availableParallelism(), load, node: process.versions.node };
  const report = { ...figures, scale, machine };
  console.log(JSON.stringify(report, null, values.json ? 0 : 2));
  for (const miss of scale === 1 ? misses : []) {
    console.error(`Missed: ${miss}`);
    process.exitCode = 1;
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
