import { randomUUID } from "node:crypto";
import { compactTraits } from "@tandem/core/agents";
import { scoreOutcomes } from "@tandem/core/scoring";
import {
  nameDataset,
  registerAgent,
  requestStage,
  saveDataset,
  saveEpisode,
  saveModel,
  saveResult,
  writeShard,
} from "@tandem/db";
import { raiseCases, toolbarObservation } from "./raise-cases.ts";
import type { TestApi } from "./test-api.ts";

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";

/** Values that a route accepts, so that a request gets as far as the route's own code. */
export interface Furniture {
  /** For a path's parameter, by the segment before it. */
  ids: Record<string, string>;
  /** For a field of a query or a body, by its name. */
  fields: Record<string, unknown>;
}

/** Puts one of most things into an empty lab. No worker runs, so `origin` is never visited. */
export async function furnish(api: TestApi, origin: string): Promise<Furniture> {
  const { store } = api;
  const { db, blobs } = store;
  async function create(path: string, body: object): Promise<{ id: string; url: string }> {
    const response = await api.post(path, body);
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  const { id: run } = await create("/experiments", { recipe: "explore" });
  const exposure = { tasks: [], splits: [] };
  const weights = await blobs.put(Buffer.from("weights"));
  const model = await saveModel(db, {
    role: "planner",
    backend: "compact",
    ...compactTraits,
    weights,
    exposure,
  });
  const spec = { planner: model, grounder: null, avoidRepeats: true };
  const agent = await registerAgent(db, run, "quickstart", spec);

  const image = await blobs.put(Buffer.from(PIXEL, "base64"));
  const key = randomUUID();
  const stage = { position: 0, scope: "", title: "Play", operation: "play", input: {} } as const;
  await requestStage(db, { ...stage, experimentId: run, key });
  const outcome = { task: "click-button", seed: 1, reward: 1 };
  const played = { instruction: "Go", steps: [], finalScreen: { image } };
  await saveEpisode(store, key, { ...outcome, ...played, ending: "checked" });
  const suite = "miniwob/quick";
  const board = await saveResult(store, run, {
    entrant: agent,
    board: { kind: "suite", suite, protocol: "miniwob", protocolVersion: 1, attempts: 1 },
    headline: "successRate",
    score: scoreOutcomes("miniwob", [outcome]),
  });

  const { screen } = toolbarObservation("Save");
  const step = { episode: "e", index: 0, action: { type: "click", element: "save" } } as const;
  const shard = await writeShard(blobs, [{ ...step, instruction: "Save", screen }]);
  const dataset = await saveDataset(db, {
    manifest: { splits: { test: [shard] } },
    statistics: {},
    origin: "tandem",
    protocol: "tandem",
    tasks: [],
    warnings: [],
  });
  await nameDataset(db, dataset, "dataset", new Date());

  const first = async (path: string): Promise<string> => (await api.get(path)).items[0].id;
  const result = await first(`/experiments/${run}/results`);
  const site = await create("/sites", { name: "site", origins: [origin] });
  const endpoint = { name: "endpoint", role: "planner", url: origin, model: "model" };
  const task = await create("/tasks", {
    agent: "quickstart",
    url: origin,
    instruction: "Go",
    check: { textVisible: "Gone" },
  });
  await api.post(`/tasks/${task.id}/cancel`);
  await api.post(`/experiments/${run}/cancel`);
  const [review = ""] = await raiseCases(store, "cases", ["Save"]);
  return {
    ids: {
      experiments: run,
      reports: "1",
      groups: "1",
      agents: "quickstart",
      models: model,
      screenshots: image,
      episodes: await first(`/experiments/${run}/episodes`),
      results: result,
      leaderboards: board,
      shared: (await create("/shares", { board })).url.replace(/.*\//, ""),
      datasets: dataset,
      sites: site.id,
      endpoints: (await create("/endpoints", endpoint)).id,
      tasks: task.id,
      reviews: review,
      entries: (await create("/entries", { name: "entry", suite })).id,
      rules: (await create("/rules", { kind: "never", target: "Delete" })).id,
      members: (await api.addMember("viewer")).user.id,
    },
    fields: {
      ...{ agent: "quickstart", dataset: "dataset", split: "test", suite, board, site: "site" },
      ...{ before: result, after: result, ids: `${run},${run}`, url: origin, origins: [origin] },
      ...{ action: step.action, screen, predictions: [step] },
    },
  };
}

/** A path with its parameters filled in: from `ids`, or else with an id that nothing has. */
export function fillPath(path: string, ids: Furniture["ids"]): string {
  return path.replace(/([\w-]+)\/\{\w+\}/g, (_, noun) => `${noun}/${ids[noun] ?? randomUUID()}`);
}
