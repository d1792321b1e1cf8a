import { describe, expect, it } from "vitest";
import { range } from "../common/index.ts";
import {
  defaultSplit,
  isSelected,
  selectSplit,
  splitsOf,
  splitsTouched,
  subsetOf,
} from "./selection.ts";

/** A dataset with this many episodes in each split. */
const datasetOf = (sizes) => ({
  id: "id",
  manifest: { splits: Object.fromEntries(Object.keys(sizes).map((split) => [split, []])) },
  statistics: Object.fromEntries(
    Object.entries(sizes).map(([split, episodes]) => [split, { episodes, steps: 5 * episodes }]),
  ),
});

describe("carving", () => {
  const dataset = datasetOf({ train: 2000, test: 10 });
  const training = selectSplit(dataset, "train", "training");
  const validation = selectSplit(dataset, "validation", "testing");

  it("gives every episode whole to one side, and about a tenth to validation", () => {
    const sides = range(2000).map((number) =>
      [training, validation]
        .flatMap((side) => [0, 1].map((index) => isSelected(side, { episode: `${number}`, index })))
        .join(),
    );
    expect(new Set(sides)).toEqual(new Set(["true,true,false,false", "false,false,true,true"]));
    const carved = sides.filter((side) => side.startsWith("false")).length;
    expect(Math.abs(carved - 200)).toBeLessThan(40);
  });

  it("counts the whole of train as touching validation, and the kept part as not", () => {
    expect(splitsTouched(dataset, training)).toEqual(["train"]);
    const whole = selectSplit(dataset, "train", "testing");
    expect(splitsTouched(dataset, whole)).toEqual(["train", "validation"]);
  });

  it.each([
    [{ all: 100 }, ["all", "validation"]],
    [{ train: 99 }, ["train"]],
    [{ test: 500 }, ["test"]],
    [{ train: 500, validation: 5 }, ["train", "validation"]],
  ])("gives %j the splits %j", (sizes, splits) => {
    expect(splitsOf(datasetOf(sizes))).toEqual(splits);
  });

  it("leaves train whole beside a stored validation split", () => {
    const stored = datasetOf({ train: 500, validation: 5 });
    expect(selectSplit(stored, "train", "training").part).toBe("whole");
  });
});

describe("a subset", () => {
  const dataset = datasetOf({ train: 20_000 });
  const episodesOf = (selection) =>
    range(20_000).filter((number) => isSelected(selection, { episode: `${number}` }));

  it.each([
    ["train", "training"],
    ["validation", "testing"],
  ])("of %s has about the steps asked for, and holds any sample of it", (split, purpose) => {
    const subset = subsetOf(dataset, selectSplit(dataset, split, purpose), 5000);
    const taken = episodesOf(subset);
    expect(Math.abs(taken.length - 1000)).toBeLessThan(100);
    const sampled = episodesOf({ ...subset, sample: { share: 0.2, seed: "" } });
    expect(Math.abs(sampled.length - 200)).toBeLessThan(50);
    expect(taken).toEqual(expect.arrayContaining(sampled));
  });

  it("that the split cannot fill is the whole split, which may rank", () => {
    const whole = selectSplit(dataset, "train", "testing");
    expect(subsetOf(dataset, whole, 100_000)).toEqual(whole);
  });
});

it("takes the usual or the only split, and guesses no other", () => {
  expect(defaultSplit(datasetOf({ train: 1, test: 1 }), "testing")).toBe("test");
  expect(defaultSplit(datasetOf({ all: 1 }), "training")).toBe("all");
  expect(() => defaultSplit(datasetOf({ test_task: 1, test_domain: 1 }), "testing")).toThrow(
    "Name one of: test_task, test_domain.",
  );
});

it("selects only steps that have every tag asked for", () => {
  const selection = { part: "whole", tags: { site: "shop", size: "large" } };
  expect(isSelected(selection, { tags: { site: "shop", size: "large", more: "x" } })).toBe(true);
  expect(isSelected(selection, { tags: { site: "shop" } })).toBe(false);
  expect(isSelected(selection, {})).toBe(false);
});
