import { expect, test } from "vitest";
import { Vitals } from "./vitals.ts";

test("a worker is stuck only when every one of its jobs is silent", async () => {
  const vitals = new Vitals(10);
  await vitals.during(async (hung) => {
    hung.silentSeconds = 11;
    await vitals.during(async () => expect(vitals.assess(false)).toBe("working"));
    expect(vitals.assess(false)).toBe("stuck");
  });
  expect(vitals.assess(false)).toBe("idle");
});

test("a worker is cut off when work has waited for long, and none has reached it", async () => {
  const vitals = new Vitals(10);
  const beats = (count) => Array.from({ length: count }, () => vitals.assess(true));
  expect(beats(4)).toEqual(["idle", "idle", "idle", "cut-off"]);
  await vitals.during(async () => undefined);
  expect(beats(2)).toEqual(["working", "idle"]);
});
