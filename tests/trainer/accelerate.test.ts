import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { runTrainer } from "../../apps/worker/src/models/vlm/process.ts";
import { isAlive, tiny, trainers } from "./testing/lab.ts";
import { signs } from "./testing/signs.ts";

const files = await signs();

/** Trains with the launcher that several GPUs get, on the CPU. */
async function train(
  processes,
  order,
  { calls = [], signal = new AbortController().signal, onStep } = {},
) {
  const example = (draw) => {
    const light = ["red", "green", "green"][draw % 3];
    const content = [{ type: "image", data: files[`${light}.png`].toString("base64") }];
    return { prompt: [{ role: "user", content }], completion: light };
  };
  await runTrainer({
    python: process.env.TANDEM_TRAINER_PYTHON,
    ...{ devices: [], threads: 1, processes, signal },
    order: {
      weights: { base: tiny.base, processor: {}, adapter: null },
      lora: { rank: 4, alpha: 8 },
      folder: await mkdtemp(join(tiny.base, "run-")),
      ...{
        steps: 4,
        batchSize: 4,
        microBatch: 1,
        learningRate: 0.005,
        checkpointInterval: 2,
        seed: 0,
      },
      ...order,
    },
    async answer(call) {
      calls.push(call);
      if (call.kind === "step") onStep?.(call.step);
      if (call.kind === "example") return example(call.draw);
      if (call.kind === "advantages") return call.groups.map(() => [1, 0, -1]);
    },
  });
  return calls;
}

const ofKind = (calls, wanted) => calls.filter(({ kind }) => kind === wanted);

it("fine-tunes on two processes as on one", async () => {
  const one = await train(1, { kind: "fine-tune" });
  const two = await train(2, { kind: "fine-tune" });
  expect(ofKind(two, "started")).toMatchObject([{ processes: 2 }]);
  const losses = ofKind(one, "step").map(({ loss }) => ({ loss: expect.closeTo(loss, 3) }));
  expect(losses).toHaveLength(4);
  expect(ofKind(two, "step")).toMatchObject(losses);
});

it("gives each of two processes whole groups in GRPO, and ends both on a cancel", async () => {
  const sampling = { groupSize: 3, passes: 2, temperature: 1, clip: 0.2, kl: 0.01, maxTokens: 4 };
  const cancel = new AbortController();
  const calls = [];
  let running;
  const onStep = (step) => {
    if (step < 4) return;
    running = trainers();
    cancel.abort(new Error("cancelled"));
  };
  const order = {
    kind: "reinforce",
    ...sampling,
    sharedFolder: null,
    steps: 20,
    checkpointInterval: 2,
  };
  await expect(train(2, order, { calls, signal: cancel.signal, onStep })).rejects.toThrow(
    "cancelled",
  );

  const shares = ofKind(calls, "advantages").map(({ groups }) => groups.map(({ draw }) => draw));
  expect(shares.slice(0, 4).sort()).toEqual([
    [0, 1],
    [2, 3],
    [4, 5],
    [6, 7],
  ]);
  // The launcher, and its two.
  expect(running).toHaveLength(3);
  expect(running.filter(isAlive)).toEqual([]);
});
