import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "@tandem/core/common";
import { miniwobSuites } from "@tandem/core/environments";
import { isFinished } from "@tandem/core/experiments";
import { z } from "zod";
import { findRunningLab } from "../apps/cli/src/lab/record.ts";
import { startJoinedWorker } from "../tests/testing/joined-worker.ts";
import { startTestLab } from "../tests/testing/lab.ts";
import { startRedis } from "../tests/testing/redis.ts";
import { startSeaweed } from "../tests/testing/seaweed.ts";
import { type Benchmark, median, rounded } from "./benchmark.ts";
import { Client, workSchema } from "./client.ts";

const TARGET = 3;
const CALL_MS = 200;
const WORKERS = 4;
const ROUNDS = 5;
/** As often as `tandem run` asks. */
const POLL_MS = 500;
/** A job is one task's seeds, so each of the four workers has one. */
const TASKS = miniwobSuites["miniwob/quick"].filter((_, index) => index % 3 === 2);
const SEEDS = 3;

/** On the instruction, where it does nothing: so every episode runs to its limit of steps. */
const CLICK = JSON.stringify({ type: "click", point: [2, 2] });

const runSchema = workSchema.extend({
  createdAt: z.coerce.date(),
  finishedAt: z.coerce.date().nullable(),
});

type Undo = () => Promise<unknown>;

interface Timed {
  seconds: number;
  calls: number;
}

interface ModelServer {
  url: string;
  calls: number;
}

async function startModelServer(undos: Undo[]): Promise<ModelServer> {
  const model = { url: "", calls: 0 };
  const choices = [{ message: { role: "assistant", content: CLICK }, finish_reason: "stop" }];
  const usage = { prompt_tokens: 100, completion_tokens: 10 };
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(404).end();
    model.calls++;
    await Promise.all([text(request), sleep(CALL_MS)]);
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ model: "m", choices, usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  undos.push(() => once(server.close(), "close"));
  const { port } = z.object({ port: z.number() }).parse(server.address());
  model.url = `http://127.0.0.1:${port}/v1`;
  return model;
}

/** Its own worker is the first. The others join from homes of their own. */
async function startLabOf(
  workers: number,
  servers: NodeJS.ProcessEnv,
  model: ModelServer,
  undos: Undo[],
): Promise<Client> {
  const variables = {
    ...servers,
    S3_PREFIX: `lab-of-${workers}`,
    TANDEM_ENCRYPTION_KEY: randomUUID(),
    TANDEM_RUNNERS: "1",
  };
  const lab = await startTestLab(variables);
  undos.push(lab.stop);
  const DATABASE_URL = (await findRunningLab(lab.home))?.databaseUrl;
  for (const _ of range(workers - 1)) {
    undos.push((await startJoinedWorker({ ...variables, DATABASE_URL })).stop);
  }
  const client = new Client(lab);
  const endpoint = { name: "slow", role: "planner", url: model.url, model: "m" };
  await client.send("POST", "/endpoints", z.unknown(), endpoint);
  await client.send("POST", "/agents", z.unknown(), { name: "slow", planner: "slow" });
  return client;
}

/** From its submission to its end, by the lab's clock. */
async function secondsOf(lab: Client, experiment: object): Promise<number> {
  const { id } = await lab.send("POST", "/experiments", workSchema, experiment);
  for (;;) {
    await sleep(POLL_MS);
    const run = await lab.send("GET", `/experiments/${id}`, runSchema);
    if (!isFinished(run.status)) continue;
    if (run.status !== "succeeded") throw new Error(`The evaluation ${run.status}: ${run.error}`);
    return (Number(run.finishedAt) - Number(run.createdAt)) / 1000;
  }
}

/** How much sooner four workers finish an evaluation than one, through Redis and an S3 server. */
export const scaling: Benchmark = async (options) => {
  const undos: Undo[] = [];
  try {
    const redis = await startRedis();
    undos.push(redis.stop);
    const seaweed = await startSeaweed();
    undos.push(seaweed.stop);
    const model = await startModelServer(undos);
    const servers = { ...seaweed.variables, REDIS_URL: redis.url };
    const one = await startLabOf(1, servers, model, undos);
    const four = await startLabOf(WORKERS, servers, model, undos);

    async function time(lab: Client, tasks: readonly string[], seeds: number[]): Promise<Timed> {
      const before = model.calls;
      const work = { recipe: "evaluate", agent: "slow", tasks, seeds };
      return { seconds: rounded(await secondsOf(lab, work)), calls: model.calls - before };
    }
    // Every worker starts its runner and its browser.
    await time(one, TASKS.slice(0, 1), [0]);
    await time(four, TASKS, [0]);

    const rounds = [];
    for (const round of range(Math.ceil(ROUNDS * options.scale))) {
      const seeds = range(SEEDS, 1 + round * SEEDS);
      rounds.push({
        one: await time(one, TASKS, seeds),
        four: await time(four, TASKS, seeds),
      });
      console.error(`Round ${round + 1}: ${JSON.stringify(rounds.at(-1))}`);
    }
    const speedUp = rounded(median(rounds.map(({ one, four }) => one.seconds / four.seconds)));
    const misses = rounds
      .filter(({ one, four }) => one.calls !== four.calls)
      .map(({ one, four }) => `one worker made ${one.calls} calls, and four made ${four.calls}`);
    if (speedUp < TARGET) misses.push(`four workers were ${speedUp} times as fast, not ${TARGET}`);
    return { figures: { ratios: { oneWorker: speedUp }, callMs: CALL_MS, rounds }, misses };
  } finally {
    for (const undo of undos.reverse()) await undo();
  }
};
