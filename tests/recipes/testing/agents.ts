import { createModel } from "@tandem/compact";
import { registerAgent, saveModel } from "@tandem/db";
import { onTestFinished } from "vitest";
import { compactContents } from "../../../apps/worker/src/models/compact/trainer.ts";
import { addTestEndpoint } from "../../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import { startScriptedServer } from "../../../apps/worker/src/models/endpoint/testing/scripted-server.ts";

/** Ends an episode at its first step. */
export const GIVE_UP = JSON.stringify({ type: "finish" });

export async function addUntrainedAgent({ db, blobs }, name) {
  const save = async (role) => {
    const model = createModel(role, { width: 16, layers: 1, heads: 2 }, 0);
    const exposure = { tasks: [], splits: [] };
    return saveModel(db, { ...(await compactContents(blobs, model)), exposure });
  };
  const spec = { planner: await save("planner"), grounder: await save("grounder") };
  await registerAgent(db, null, name, { ...spec, avoidRepeats: true });
  return { name, ...spec };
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
