import { expect, test } from "vitest";
import { WorkerHealth } from "./health.ts";

test("a worker is stuck only when every one of its jobs is silent", async () => {
  const health = new WorkerHealth(10);
  await health.during(async (hung) => {
    hung.silentSeconds = 11;
    await health.during(async () => expect(health.assess(false)).toBe("working"));
    expect(health.assess(false)).toBe("stuck");
  });
  expect(health.assess(false)).toBe("idle");
});

test("a worker is cut off when work has waited for long, and none has reached it", async () => {
  const health = new WorkerHealth(10);
  const beats = (count) => Array.from({ length: count }, () => health.assess(true));
  expect(beats(4)).toEqual(["idle", "idle", "idle", "cut-off"]);
  await health.during(async () => undefined);
  expect(beats(2)).toEqual(["working", "idle"]);
});
