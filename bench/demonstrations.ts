import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "@tandem/core/common";
import { isFields, readDocument } from "@tandem/core/files";
import { type Metric, metricSchema } from "@tandem/core/scoring";
import { FIRST_TEST_SEED } from "@tandem/core/suites";
import { z } from "zod";
import { tandem } from "../tests/command.ts";
import { startTestLab } from "../tests/lab.ts";
import { exampleFolder, startDepot } from "../tests/own-site.ts";
import type { Benchmark } from "./benchmark.ts";

const LONG_TASK = "add-supplier";
const TEST_EPISODES = 30;
/** Exploring alone gets this many times the example's browser steps. */
const HEAD_START = 5;
const LEAST_SUCCESS = 0.8;

const runSchema = z.object({ metrics: z.object({ successRate: metricSchema }) });

/** The example's ten-step task, learned with five recorded demonstrations and with none. */
export const demonstrations: Benchmark = async ({ scale, folder }) => {
  const [lab, depot] = await Promise.all([startTestLab(), startDepot()]);
  const command = async (...parameters: string[]): Promise<string> => {
    const { status, stdout, stderr } = await tandem(parameters, { env: { TANDEM_HOME: lab.home } });
    if (status !== 0) throw new Error(stderr);
    return stdout;
  };
  const run = async (experiment: object): Promise<Metric> => {
    const file = join(folder, "experiment.json");
    await writeFile(file, JSON.stringify(experiment));
    return runSchema.parse(JSON.parse(await command("run", file, "--json"))).metrics.successRate;
  };
  const seeds = range(Math.ceil(TEST_EPISODES * scale), FIRST_TEST_SEED);
  const learn = async (name: string, settings: object): Promise<Metric> => {
    await run({ ...settings, name });
    const test = { suite: "depot", tasks: [LONG_TASK], seeds, screenshots: false };
    return run({ recipe: "evaluate", agent: name, ...test });
  };

  try {
    await fetch(`${lab.url}/api/v1/sites`, {
      method: "POST",
      headers: { authorization: `Bearer ${lab.token}` },
      body: JSON.stringify({ name: "depot", origins: [depot.origin], disposable: true }),
    });
    const script = ["--script", join(exampleFolder, "person.js")];
    await command("record", "--sign-in", "depot", ...script);
    await command("suite", join(exampleFolder, "suite.yaml"), "--no-check");
    await command("record", "depot", "--episodes", "5", ...script);

    const example = await readDocument(join(exampleFolder, "agent.yaml"));
    if (!isFields(example)) throw new Error("The example is not an experiment");
    const stepsPerTask = Number(example.stepsPerTask) * HEAD_START;
    const shown = await learn("shown", example);
    const alone = await learn("alone", { ...example, demonstrations: undefined, stepsPerTask });
    return {
      figures: { task: LONG_TASK, withDemonstrations: shown, explorationAlone: alone },
      misses: [
        ...(shown.value < LEAST_SUCCESS ? ["five demonstrations do not teach the task"] : []),
        ...(alone.value > 0 ? ["exploration alone solves the task"] : []),
      ],
    };
  } finally {
    depot.stop();
    await lab.stop();
  }
};
