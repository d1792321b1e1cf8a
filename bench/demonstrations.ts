import { join } from "node:path";
import { range } from "@tandem/core/common";
import { FIRST_TEST_SEED } from "@tandem/core/environments";
import { type Metric, metricSchema } from "@tandem/core/scoring";
import { readDocument } from "@tandem/datasets";
import { z } from "zod";
import { tandem } from "../tests/testing/command.ts";
import { startTestLab } from "../tests/testing/lab.ts";
import { exampleFolder, startDepot } from "../tests/testing/own-site.ts";
import { type Benchmark, rounded } from "./benchmark.ts";
import { Client } from "./client.ts";

const LONG_TASK = "add-supplier";
const SHORT_TASK = "reorder";
const TEST_EPISODES = 30;
const LEAST_SUCCESS = 0.8;

const runSchema = z.object({ metrics: z.object({ successRate: metricSchema }) });
const agentSchema = z.looseObject({ name: z.string() });

const example = (file: string): string => join(exampleFolder, file);

/** The example's ten-step task, learned with five recorded demonstrations. */
export const demonstrations: Benchmark = async ({ scale }) => {
  const suite = await readDocument(example("suite.yaml"));
  const experiment = agentSchema.parse(await readDocument(example("agent.yaml")));
  const [lab, depot] = await Promise.all([startTestLab(), startDepot()]);
  const client = new Client(lab);

  const seconds: Record<string, number> = {};
  async function timed<T>(name: string, work: Promise<T>): Promise<T> {
    const start = performance.now();
    const result = await work;
    seconds[name] = rounded((performance.now() - start) / 1000);
    console.error(`${name}: ${seconds[name]} s`);
    return result;
  }
  async function record(...parameters: string[]): Promise<void> {
    const command = ["record", ...parameters, "--script", example("person.js")];
    const { status, stderr } = await tandem(command, { env: { TANDEM_HOME: lab.home } });
    if (status !== 0) throw new Error(stderr);
  }
  async function test(agent: string, task: string): Promise<Metric> {
    const seeds = range(Math.ceil(TEST_EPISODES * scale), FIRST_TEST_SEED);
    const settings = { agent, suite: "depot", tasks: [task], seeds, screenshots: false };
    const path = await client.complete("/experiments", { recipe: "evaluate", ...settings });
    return (await client.send("GET", path, runSchema)).metrics.successRate;
  }

  try {
    const site = { name: "depot", origins: [depot.origin], disposable: true };
    await client.send("POST", "/sites", z.unknown(), site);
    await client.send("POST", "/suites", z.unknown(), suite);
    await record("--sign-in", "depot");
    await timed("recording", record("depot", "--episodes", "5"));
    await timed("learning", client.complete("/experiments", experiment));
    const long = await timed("testing", test(experiment.name, LONG_TASK));
    const short = await test(experiment.name, SHORT_TASK);
    return {
      figures: { withDemonstrations: { [LONG_TASK]: long, [SHORT_TASK]: short }, seconds },
      misses: long.value < LEAST_SUCCESS ? ["five demonstrations do not teach the task"] : [],
    };
  } finally {
    depot.stop();
    await lab.stop();
  }
};
