import { randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { compactTraits } from "@tandem/core/agents";
import { at, chunk, Random, range } from "@tandem/core/common";
import { miniwobSuites, rankedSeeds } from "@tandem/core/environments";
import { type Publication, parseExperiment, statisticsOf } from "@tandem/core/experiments";
import { scoreOutcomes, traceOf } from "@tandem/core/scoring";
import {
  addCurvePoints,
  episodes,
  experiments,
  findLeaderboard,
  finishStage,
  hashJson,
  jobs,
  logs,
  nameDataset,
  registerAgent,
  requestStage,
  type Store,
  saveDataset,
  saveModel,
  saveResult,
  writeShard,
} from "@tandem/db";
import { curvesOf, episodeOf, offlineScoreOf, recordedSteps } from "./generated.ts";

/** Of 1,000 runs. The live ones hold 100,250 episodes. */
const RUNS = [
  { on: "miniwob", count: 74 },
  { on: "miniwob/quick", count: 900 },
  { on: "dataset", count: 26 },
] as const;
const LINES_A_LOG = 30;
const RUNS_AT_ONCE = 6;

interface Run {
  id: string;
  name: string;
  random: Random;
  skill: number;
}

async function addLiveRun(
  store: Store,
  run: Run,
  suite: keyof typeof miniwobSuites,
): Promise<Publication> {
  const { db, blobs } = store;
  const { id, name, random, skill } = run;
  const tasks = [...miniwobSuites[suite]];
  const exposure = { tasks, splits: [] };
  const weights = await blobs.put(Buffer.from(name));
  const planner = await saveModel(db, {
    role: "planner",
    backend: "compact",
    ...compactTraits,
    weights,
    exposure,
  });
  const agent = await registerAgent(db, id, name, { planner, grounder: null, avoidRepeats: true });

  const stageKey = hashJson(id);
  const input = { agent: agent.spec, tasks, seeds: rankedSeeds, maxSteps: 10, screenshots: false };
  const stage = { position: 0, scope: "", title: name, operation: "play", input };
  await requestStage(db, { ...stage, experimentId: id, key: stageKey });
  const done = { status: "succeeded", startedAt: new Date(), finishedAt: new Date() } as const;
  await db.insert(jobs).values(
    tasks.map((task, position) => ({
      ...done,
      id: `${stageKey}-${position}`,
      stageKey,
      position,
      input: { ...input, tasks: [task] },
    })),
  );

  const played = tasks.flatMap((task) =>
    rankedSeeds.map((seed) => episodeOf(random, task, seed, skill)),
  );
  for (const batch of chunk(played, 60)) {
    const rows = batch.map(async (episode) => ({
      ...episode,
      id: hashJson([stageKey, episode.task, episode.seed]),
      stageKey,
      stepCount: episode.steps.length,
      trace: traceOf(episode),
      // As `putJson` would store it, at half the cost for so small a document.
      blob: await blobs.put(gzipSync(`${JSON.stringify(episode)}\n`, { level: 1 })),
    }));
    await db.insert(episodes).values(await Promise.all(rows));
  }
  const outcomes = played.map(({ task, seed, reward }) => ({ task, seed, reward }));
  const effort = { cost: random.next(), secondsPerStep: 0.01 + random.next() };
  await finishStage(db, stageKey, { outcomes, devices: [], effort });
  return {
    entrant: agent,
    board: { kind: "suite", suite, protocol: "miniwob", protocolVersion: 1, attempts: 1 },
    headline: "successRate",
    score: scoreOutcomes("miniwob", outcomes),
    effort,
  };
}

function submissionOf({ name, random, skill }: Run, dataset: string): Publication {
  const rules = { split: "test", protocol: "tandem", protocolVersion: 1, screenRule: null };
  return {
    entrant: name,
    board: { kind: "dataset", dataset, level: "high", ...rules },
    headline: "stepSuccess",
    score: offlineScoreOf(random, skill),
  };
}

async function addDataset({ db, blobs }: Store): Promise<string> {
  const id = await saveDataset(db, {
    manifest: { splits: { test: [await writeShard(blobs, recordedSteps)] } },
    statistics: { test: statisticsOf(recordedSteps) },
    origin: "tandem",
    protocol: "tandem",
    tasks: [],
    warnings: [],
  });
  await nameDataset(db, id, "generated-load", new Date());
  return id;
}

/** Stores finished runs, each with a log, curves and a ranked result. Returns their boards' keys. */
export async function fill(store: Store, scale: number): Promise<string[]> {
  const { db } = store;
  const dataset = await addDataset(store);
  const { settings } = parseExperiment({ name: "generated-load", recipe: "evaluate" });
  const grounds = new Random("order").shuffled(
    RUNS.flatMap(({ on, count }) => range(Math.ceil(count * scale)).map(() => on)),
  );

  async function addRun(number: number): Promise<string> {
    const [id, name, random] = [randomUUID(), `generated-load-${number}`, new Random(number)];
    const run = { id, name, random, skill: 0.1 + 0.8 * random.next() };
    await db.insert(experiments).values({
      id,
      name,
      recipe: "evaluate",
      settings,
      inputs: { agents: [], datasets: [] },
      // A list works out the progress of each run that has not succeeded.
      status: number % 5 === 0 ? "cancelled" : "succeeded",
      stageCount: 1,
      runTags: [`group-${number % 10}`],
      submittedBy: "benchmark",
      startedAt: new Date(),
      finishedAt: new Date(),
    });
    const line = { experimentId: id, level: "info", message: "Generated load" } as const;
    await db.insert(logs).values(range(LINES_A_LOG).map(() => line));
    await addCurvePoints(db, id, curvesOf(random));
    const on = at(grounds, number);
    const publication =
      on === "dataset" ? submissionOf(run, dataset) : await addLiveRun(store, run, on);
    return saveResult(store, id, publication);
  }

  const keys = new Set<string>();
  for (const numbers of chunk(range(grounds.length), RUNS_AT_ONCE)) {
    for (const key of await Promise.all(numbers.map(addRun))) keys.add(key);
  }
  // Ties are worked out when a result is published: here once, after the last.
  for (const key of keys) await findLeaderboard(store, key);
  return [...keys];
}
