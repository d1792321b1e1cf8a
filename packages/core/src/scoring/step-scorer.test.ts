import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random, range } from "../common/index.ts";
import type { Action, Step } from "../gui/index.ts";
import { pairedDifference } from "./comparison.ts";
import { type OfflineScore, offlineScoreSchema } from "./offline-score.ts";
import type { Prediction } from "./prediction.ts";
import { type OfflineProtocolName, offlineProtocolNames } from "./protocol.ts";
import { rateOf } from "./statistics.ts";
import { click, scoreSteps, step, type } from "./testing/steps.ts";

const HIT = click(5, 5);
const MISS = click(900, 900);

/** A step that `HIT` gets right under every protocol. */
function button(episode: string, index: number, fields: Partial<Step> = {}): Step {
  return step(HIT, {
    episode,
    index,
    screen: { elements: [{ id: "ok", box: [0, 0, 10, 10] }] },
    target: { elements: ["ok"] },
    ...fields,
  });
}

function answer({ episode, index }: Step, action?: Action): Prediction {
  return { episode, index, action };
}

describe("headlines", () => {
  /** One episode with its only step right, and one with one of three right. */
  function score(protocol: OfflineProtocolName, ...tags: Step["tags"][]): OfflineScore {
    const steps = [
      button("short", 0, { tags: tags[0] }),
      ...range(3).map((index) => button("long", index, { tags: tags[1] })),
    ];
    const predictions = steps.map((one) => answer(one, one.index === 0 ? HIT : MISS));
    return scoreSteps(protocol, steps, predictions);
  }
  const random = (category: string): Step["tags"] => ({ category, splitRule: "random" });

  it.each<[OfflineProtocolName, Step["tags"][], number]>([
    ["tandem", [], 1 / 2],
    ["mind2web", [], 2 / 3],
    ["mind2web-point", [], 2 / 3],
    ["aitw", [], 1 / 2],
    ["aitw", [{ subset: "general" }, { subset: "install" }], 2 / 3],
    ["aitw", [{ subset: "general" }], 1 / 2],
    ["gui-odyssey", [{ category: "Media" }, { category: "Social" }], 1 / 2],
    ["gui-odyssey", [random("Media"), random("Social")], 2 / 3],
  ])("%s with tags %j gives %d", (protocol, tags, value) => {
    const { stepSuccess, elementAccuracy, episodeSuccess } = score(protocol, ...tags).metrics;
    expect(stepSuccess).toMatchObject({ value: expect.closeTo(value, 10), n: 4 });
    expect(elementAccuracy).toEqual(stepSuccess);
    expect(episodeSuccess?.value).toBe(0.5);
  });

  it("warns when the subsets are not the benchmark's", () => {
    expect(score("aitw", { subset: "general" }, { subset: "install" }).warnings).toEqual([
      "The score is a mean over subsets: 2 here, 5 in the benchmark.",
    ]);
    expect(score("aitw", { subset: "general" }).warnings).toEqual([
      expect.stringMatching(/pooled.*: 3 \(episode "long" step 0/),
    ]);
  });

  it("takes element accuracy over the steps that have a place", () => {
    const steps = [button("e", 0), step(type("tea"), { index: 1 })];
    const { metrics } = scoreSteps("tandem", steps, steps);
    expect([metrics.elementAccuracy?.n, metrics.stepSuccess?.n]).toEqual([1, 2]);
    expect(metrics.operationF1).toBeUndefined();
  });
});

describe("predictions that do not pair up", () => {
  const steps = range(5).map((index) => button("e", index));
  const { metrics, counts, warnings, ...score } = scoreSteps("tandem", steps, [
    { episode: "e", index: 1, output: "no idea", error: "no action" },
    { episode: "e", index: 2, action: { type: "click", point: [5, 5] } },
    { episode: "e", index: 2, action: { point: [5, 5], type: "click" } },
    { episode: "e", index: 3, action: HIT },
    { episode: "e", index: 3, action: MISS },
    { episode: "e", index: 4, action: MISS },
    { episode: "other", index: 0, action: HIT },
  ]);

  it("stay in the denominator", () => {
    expect(metrics.stepSuccess).toMatchObject({ value: 0.2, n: 5 });
    expect(score.steps.map(({ cause, action }) => [cause, action])).toEqual([
      ["missing", null],
      ["unparsable", null],
      [undefined, HIT],
      ["conflicting", null],
      ["wrong-place", MISS],
    ]);
  });

  it("are counted and named", () => {
    expect(counts).toMatchObject({
      missing: 1,
      unparsable: 1,
      duplicate: 2,
      conflicting: 1,
      unknown: 1,
    });
    expect(warnings).toEqual([
      expect.stringMatching(/missing.*1 \(episode "e" step 0\)/),
      expect.stringMatching(/Unparsable.*1 \(episode "e" step 1\)/),
      expect.stringMatching(/Duplicate.*2 \(episode "e" step 2, episode "e" step 3\)/),
      expect.stringMatching(/disagree.*1 \(episode "e" step 3\)/),
      expect.stringMatching(/unknown.*1 \(episode "other" step 0\)/),
    ]);
  });
});

describe("a broken reference", () => {
  it("is refused when it repeats a step or is empty", () => {
    const twice = [button("e", 3), button("e", 3)];
    expect(() => scoreSteps("tandem", twice, [])).toThrow('episode "e" step 3 appears twice');
    expect(() => scoreSteps("tandem", [], [])).toThrow("no steps to score");
  });
});

describe("breakdowns", () => {
  it("go by split, action type and tag, with episode success for whole episodes only", () => {
    const steps = [
      button("a", 0, { split: "test", tags: { site: "shop" } }),
      step(type("tea"), { episode: "a", index: 1, split: "test", tags: { site: "shop" } }),
      button("b", 0, { split: "train", tags: { site: "mail" } }),
    ];
    const predictions = steps.map((one) => answer(one, HIT));
    const { split, actionType, site } = scoreSteps("tandem", steps, predictions).breakdowns;
    expect(split?.test?.stepSuccess).toMatchObject({ value: 0.5, n: 2 });
    expect(actionType?.click?.stepSuccess).toMatchObject({ value: 1, n: 2 });
    expect(actionType?.click?.episodeSuccess).toBeUndefined();
    expect([site?.shop?.episodeSuccess?.value, site?.mail?.episodeSuccess?.value]).toEqual([0, 1]);
  });

  it("keep tags of any name apart", () => {
    const tags = { split: "own", "tag:split": "other", constructor: "__proto__" };
    const { breakdowns } = scoreSteps("tandem", [button("e", 0, { split: "test", tags })], []);
    const values = Object.entries(breakdowns).map(([name, by]) => [name, ...Object.keys(by)]);
    expect(values).toEqual([
      ["split", "test"],
      ["actionType", "click"],
      ["tag:split", "own"],
      ["constructor", "__proto__"],
      ["tag:tag:split", "other"],
    ]);
  });

  it("keep the most common values of a tag with very many, and say so", () => {
    const steps = range(300).map((index) =>
      button("e", index, { tags: { user: index < 290 ? `u${index}` : "the regular" } }),
    );
    const { breakdowns, warnings } = scoreSteps("tandem", steps, steps);
    expect(Object.keys(breakdowns.user ?? {})).toHaveLength(100);
    expect(breakdowns.user?.["the regular"]?.stepSuccess?.n).toBe(10);
    expect(warnings).toEqual([expect.stringContaining("100 most common of its 291 values")]);
  });

  it("stop at 32, and say so", () => {
    const steps = range(40).map((index) => button("e", index, { tags: { [`t${index}`]: "x" } }));
    const { breakdowns, warnings } = scoreSteps("tandem", steps, steps);
    expect(Object.keys(breakdowns)).toHaveLength(32);
    expect(warnings).toEqual([expect.stringContaining('Tags left out: 9 ("t31"')]);
  });
});

describe("any score", () => {
  const key = { episode: fc.constantFrom("a", "b", "c", "d10", "d2"), index: fc.nat(3) };
  const anySteps = fc
    .uniqueArray(fc.record(key), { minLength: 1, selector: (one) => one.episode + one.index })
    .map((keys) =>
      keys.map(({ episode, index }) => {
        const group = episode < "c" ? "first" : "second";
        const tags = { subset: group, category: group, splitRule: "random" };
        return button(episode, index, { tags });
      }),
    );
  const anyPredictions = fc.array(
    fc.record({ ...key, action: fc.constantFrom(HIT, HIT, MISS, type("tea"), undefined) }),
    { maxLength: 30, size: "max" },
  );
  const anyProtocol = fc.constantFrom(...offlineProtocolNames);

  it("is the same in any order of rows, and survives JSON", () => {
    fc.assert(
      fc.property(
        anyProtocol,
        anySteps,
        anyPredictions,
        fc.nat(),
        (protocol, steps, rows, seed) => {
          const random = new Random(seed);
          const score = scoreSteps(protocol, steps, rows);
          const text = JSON.stringify(
            scoreSteps(protocol, random.shuffled(steps), random.shuffled(rows)),
          );
          expect(text).toBe(JSON.stringify(score));
          expect(offlineScoreSchema.parse(JSON.parse(text))).toEqual(score);
        },
      ),
    );
  });

  it("has items that give its headline, and the difference of two headlines", () => {
    fc.assert(
      fc.property(
        anyProtocol,
        anySteps,
        anyPredictions,
        anyPredictions,
        (protocol, steps, a, b) => {
          const after = scoreSteps(protocol, steps, a);
          const before = scoreSteps(protocol, steps, b);
          const { value, low, high, ...sample } = rateOf(after.items);
          expect(after.metrics.stepSuccess).toEqual({
            value: expect.closeTo(value, 10),
            low: expect.closeTo(low, 10),
            high: expect.closeTo(high, 10),
            ...sample,
          });
          const difference = pairedDifference(after.items, before.items).value;
          expect(before.metrics.stepSuccess?.value).toBeCloseTo(value - difference, 10);
        },
      ),
    );
  });
});
