import { expect, test } from "vitest";
import { FairShare } from "./fair-share.ts";

const job = (owner, run = 1) => ({ owner, experimentId: `${owner} ${run}` });

test("a member with many runs gets no more runners than a member with one", () => {
  const share = new FairShare();
  const waiting = [job("ann", 1), job("ann", 2), job("ann", 3), job("bob")];
  const running = [];
  while (running.length < 6) running.push(share.order(waiting, running)[0]);
  expect(running.map(({ experimentId }) => experimentId)).toEqual([
    "ann 1",
    "bob 1",
    "ann 2",
    "bob 1",
    "ann 3",
    "bob 1",
  ]);
});

test("one runner passes to whoever has had less of it, but not at once", () => {
  const share = new FairShare();
  const [ann, bob] = [job("ann"), job("bob")];
  share.charge([ann]);
  expect(share.order([ann, bob], [])).toEqual([bob, ann]);
  expect(share.owes(ann, bob, [ann])).toBe(false);
  share.charge([ann]);
  share.charge([ann]);
  expect(share.owes(ann, bob, [ann])).toBe(true);
  expect(share.owes(ann, job("ann", 2), [ann])).toBe(true);
  expect(share.owes(ann, job("ann", 1), [ann])).toBe(false);
});

test("a job makes way for a member with fewer runners, and not for one with as many", () => {
  const share = new FairShare();
  const [first, second] = [job("ann"), job("ann")];
  expect(share.owes(first, job("bob"), [first, second])).toBe(true);
  expect(share.owes(first, job("bob"), [first, job("bob")])).toBe(false);
});
