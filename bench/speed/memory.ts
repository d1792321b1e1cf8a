import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode, range, sum } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import { descendantsOf } from "../../tests/testing/processes.ts";
import { type Benchmark, median } from "../benchmark.ts";
import { workSchema } from "../client.ts";
import { AGENT, stepsOf, type TaughtLab, withTaughtLab } from "./taught-lab.ts";

const STEPS = 20_000;
const SAMPLE_MS = 3_000;
/** The last quarter may hold this much more than the second. The first is for warming up. */
const MOST_GROWTH = 1.1;

const parts = {
  browser: /chrom/i,
  runners: /runner/,
  worker: /worker/,
  web: /next/,
};
type Sample = { steps: number; megabytes: Record<string, number> };

/** Its proportional set size, in which a page that several processes share counts once. */
async function megabytesOf(pid: number): Promise<number> {
  try {
    const kilobytes = (await readFile(`/proc/${pid}/smaps_rollup`, "utf8")).match(/^Pss: +(\d+)/m);
    return Number(kilobytes?.[1] ?? 0) / 1024;
  } catch (error) {
    if (["ENOENT", "ESRCH"].includes(errorCode(error) ?? "")) return 0;
    throw error;
  }
}

async function megabytesByPart(lab: number): Promise<Sample["megabytes"]> {
  const megabytes: Sample["megabytes"] = {};
  for (const { pid, command } of descendantsOf(lab)) {
    const [part] = Object.entries(parts).find(([, pattern]) => pattern.test(command)) ?? [];
    if (part) megabytes[part] = (megabytes[part] ?? 0) + (await megabytesOf(pid));
  }
  return { ...megabytes, all: sum(Object.values(megabytes)) };
}

async function watch({ client, store, pid }: TaughtLab, limit: number): Promise<Sample[]> {
  // Its long episodes reach more of each page than a trained agent does.
  const experiment = { recipe: "evaluate", agent: `${AGENT}-untrained`, suite: "miniwob/quick" };
  const samples: Sample[] = [];
  let earlier = 0;
  for (let run = 0; earlier < limit; run++) {
    const body = { ...experiment, name: `long-${run}`, seeds: range(25, 25 * run) };
    let work = await client.send("POST", "/experiments", workSchema, body);
    let steps = earlier;
    while (!isFinished(work.status)) {
      await sleep(SAMPLE_MS);
      work = await client.send("GET", `/experiments/${work.id}`, workSchema);
      steps = earlier + (await stepsOf(store, work.id));
      samples.push({ steps, megabytes: await megabytesByPart(pid) });
    }
    if (work.status !== "succeeded") throw new Error(`An evaluation ${work.status}: ${work.error}`);
    earlier = steps;
    console.error(`${steps} steps`);
  }
  return samples;
}

/** The memory of a lab's processes, by quarter of a long series of evaluations. Linux only. */
export const memory: Benchmark = ({ scale }) =>
  withTaughtLab({}, async (lab) => {
    const samples = await watch(lab, STEPS * scale);
    const steps = samples.at(-1)?.steps ?? 0;
    const byQuarter = (part: string): number[] =>
      range(4, 1).map((quarter) => {
        const own = samples.filter((sample) => Math.ceil((4 * sample.steps) / steps) === quarter);
        return Math.round(median(own.map(({ megabytes }) => megabytes[part] ?? 0)));
      });
    const quarters = [...Object.keys(parts), "all"].map((name) => [name, byQuarter(name)] as const);
    const misses = quarters.flatMap(([name, [, second = 0, , last = 0]]) =>
      last <= MOST_GROWTH * second ? [] : `${name} grew from ${second} MB to ${last} MB`,
    );
    return { figures: { steps, megabytesByQuarter: Object.fromEntries(quarters) }, misses };
  });
