import { expect, test } from "vitest";
import { loadOf, whyWaiting } from "./waiting.ts";

const gpu = { id: "0", name: "GPU 0", mebibytes: null };
const mine = { id: "a", name: "mine", status: "running" };
const runs = [mine, { id: "b", name: "theirs", status: "running" }];
const lot = (experimentId, gpus, worker, stageKey = experimentId) => ({
  experimentId,
  stageKey,
  title: "Train",
  gpus,
  worker,
  count: 1,
  resources: [],
  fingerprint: { code: "new", pages: "stock" },
});
const fingerprint = { code: "new", pages: "stock", browser: "1" };
const workers = [{ id: "w", runners: 1, gpus: [gpu], fingerprint }];
const onShop = (each) => ({ ...each, resources: [{ kind: "site", name: "shop", places: 1 }] });

test.each([
  [[], [], /^No worker is running/],
  [workers, [lot("a", 2, null)], /needs a worker with 2 GPUs, and the largest has 1/],
  [workers, [lot("a", 1, null), lot("b", 1, "w")], /waits for 1 GPU, behind theirs/],
  [workers, [lot("a", 0, null), lot("b", 0, "w")], /waits for a runner, behind theirs/],
  [workers, [lot("a", 0, "dead")], /is gone/],
  [
    [{ ...workers[0], runners: 2 }],
    [lot("a", 0, null), lot("b", 0, "w")].map(onShop),
    /its turn on the site "shop", behind theirs/,
  ],
  [
    [{ ...workers[0], fingerprint: { ...fingerprint, code: "old" } }],
    [lot("a", 1, null)],
    /needs a worker with 1 GPU and the same code as/,
  ],
])("a waiting run is told why (%#)", (live, lots, reason) => {
  expect(whyWaiting({ workers: live, runs, lots }, mine)).toMatch(reason);
});

test("a run with a job in hand is not waiting, and a shared stage loads its worker once", () => {
  const state = { workers, runs, lots: [lot("a", 0, "w", "shared"), lot("b", 0, "w", "shared")] };
  expect(whyWaiting(state, mine)).toBeNull();
  expect(loadOf(state, "w")).toEqual({ runners: 1, gpus: 0 });
});
