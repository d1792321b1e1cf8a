import { expect, it } from "vitest";
import { range } from "../../common/index.ts";
import { centre } from "../../gui/index.ts";
import { dialectNames, dialects } from "../dialects/dialects.ts";
import { frameOf, resize, toModel } from "../dialects/space.ts";
import { addHitCounts, hitCountsOf, nearChanceWarning } from "./aim.ts";
import { calibrate, calibrationScreens } from "./calibration.ts";

/** A model that is right in the dialect `actual`, but was registered as `said`. */
function calibrated(said, actual, { serverLimits, aim = centre } = {}) {
  const { space, points } = dialects[actual];
  const trials = calibrationScreens.flatMap(({ targets, ...screen }) => {
    const sent = resize(screen, dialects[said].space);
    const size = serverLimits ? resize(sent, space, serverLimits) : sent;
    const frame = { ...frameOf(space, [0, 0, screen.width, screen.height]), size };
    return targets.map(({ box }) => ({
      screen,
      sent,
      box,
      output: points.write(toModel(frame, aim(box))),
    }));
  });
  return calibrate(trials, said);
}

it.each(dialectNames)("finds the space of a %s model, whatever it was registered as", (actual) => {
  expect(calibrated(actual, actual)).toMatchObject({ matches: true, spaces: { 0: { hits: 12 } } });
  const { units, axes } = dialects[actual].space;
  for (const said of dialectNames) {
    const found = calibrated(said, actual);
    expect(found.dialects).toContain(actual);
    const { space } = dialects[said];
    if (space.units !== units || space.axes !== axes) expect(found.matches).toBe(false);
  }
});

it.each([
  [{ minPixels: 802_816 }, "minPixels to 802816"],
  [{ maxPixels: 1_003_520 }, "maxPixels to 1003520"],
])("notices a server that resizes to %j", (serverLimits, advice) => {
  const { matches, verdict } = calibrated("qwen2.5-vl", "qwen2.5-vl", { serverLimits });
  expect(matches).toBe(false);
  expect(verdict).toContain(advice);
});

it("notices a server that shrinks as Claude does", () => {
  const { verdict } = calibrated("tandem", "tandem", { serverLimits: { maxPixels: 1_200_000 } });
  expect(verdict).toContain("hits 12 of 12");
  expect(verdict).toContain("maxSide to 1568");
});

it.each([
  ["0 to 1000 of the image padded to a square", 0.5, () => 1000],
  ["0 to 1000 of the image padded to a square, at its right or bottom", 0, () => 1000],
  ["pixels of the image padded to a square", 0.5, (side) => side],
])("notices answers in %s", (space, share, extentOf) => {
  const trials = calibrationScreens.flatMap(({ targets, ...screen }) => {
    const side = Math.max(screen.width, screen.height);
    const margins = [side - screen.width, side - screen.height].map((lack) => lack * share);
    return targets.map(({ box }) => {
      const point = centre(box).map((own, axis) => ((own + margins[axis]) * extentOf(side)) / side);
      return { screen, sent: screen, box, output: JSON.stringify({ point_2d: point }) };
    });
  });
  expect(calibrate(trials, "qwen3-vl")).toMatchObject({
    space,
    matches: false,
    verdict: expect.stringMatching(/hits 12 of 12.*pads images/),
  });
});

it("names no space for a model that always gives one point", () => {
  expect(calibrated("tandem", "tandem", { aim: () => [540, 80] })).toMatchObject({
    space: null,
    matches: false,
  });
});

it("warns of points that hit no more often than chance", () => {
  const warning = (count, hits) => {
    const aims = range(count).map((index) =>
      hitCountsOf(
        { output: "text", action: { type: "click", point: index < hits ? [5, 5] : [50, 50] } },
        { width: 100, height: 100 },
        [[0, 0, 20, 20]],
      ),
    );
    return nearChanceWarning(addHitCounts(aims), "their target");
  };
  expect(warning(100, 6)).toMatch(/6 of 100 points hit their target.* about 4\./);
  expect([warning(100, 20), warning(5, 0)]).toEqual([undefined, undefined]);
});
