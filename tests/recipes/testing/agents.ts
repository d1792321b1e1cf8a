import { createModel, fineTune } from "@tandem/compact";
import { observeSteps } from "@tandem/core/agents";
import { registerAgent, saveModel } from "@tandem/db";
import { onTestFinished } from "vitest";
import { compactContents } from "../../../apps/worker/src/models/compact/trainer.ts";
import { addTestEndpoint } from "../../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import { startScriptedServer } from "../../../apps/worker/src/models/endpoint/testing/scripted-server.ts";

/** Ends an episode at its first step. */
export const GIVE_UP = JSON.stringify({ type: "finish" });

/** One that is `indifferent` rates all actions alike, and so takes the first. */
export async function addUntrainedModel({ db, blobs }, role, { indifferent = false } = {}) {
  const model = createModel(role, { width: 16, layers: 1, heads: 2 }, 0);
  if (indifferent) model.weights.get("action.out").data.fill(0);
  const exposure = { tasks: [], splits: [] };
  return saveModel(db, { ...(await compactContents(blobs, model)), exposure });
}

export async function addUntrainedAgent(store, name, options = {}) {
  const save = (role) => addUntrainedModel(store, role, options);
  const spec = { planner: await save("planner"), grounder: await save("grounder") };
  await registerAgent(store.db, null, name, { ...spec, avoidRepeats: true });
  return { name, ...spec };
}

/** A small planner that has learned from synthetic episodes, as `explore` makes them, and so finishes. */
export async function addTrainedAgent({ db, blobs }, name) {
  const button = { id: "1", role: "button", text: "Go", states: ["clickable"] };
  const step = {
    episode: "one",
    index: 0,
    instruction: "Click Go",
    screen: { elements: [button] },
  };
  const { model } = await fineTune(
    createModel("planner", { width: 32, layers: 2, heads: 2 }, 0),
    observeSteps([{ ...step, action: { type: "click", element: "1" } }]),
    { steps: 300, batchSize: 16, learningRate: 0.006, synthetic: 0.95, seed: 0, onStep() {} },
  );
  const exposure = { tasks: ["click-button"], splits: [] };
  const planner = await saveModel(db, {
    ...(await compactContents(blobs, model)),
    finishes: true,
    exposure,
  });
  await registerAgent(db, null, name, { planner, grounder: null, avoidRepeats: true });
}

/** An agent on a server that lasts as long as the test. `answer` is given the number of the request. */
export async function addServedAgent(store, answer = () => GIVE_UP, options = {}) {
  const server = await startScriptedServer(() => answer(server.requests.length));
  onTestFinished(() => server.close());
  const { name, modelId: planner } = await addTestEndpoint(store, server, options);
  await registerAgent(store.db, null, name, { planner, grounder: null, avoidRepeats: false });
  return { name, requests: server.requests };
}

/** `opened` resolves once `open` is called, or the test is over. */
export function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  onTestFinished(() => open());
  return { open, opened };
}

export const evaluationOf = ({ name }, seeds, tasks = ["click-test"]) => ({
  ...{ recipe: "evaluate", agent: name, suite: "miniwob", screenshots: false },
  ...{ tasks, seeds },
});
