import { describe, expect, it } from "vitest";
import { Random, range } from "../common/index.ts";
import { click, scoreSteps, step } from "./testing/steps.ts";

const PHONE = { width: 1080, height: 2400 };
const LAPTOP = { width: 1280, height: 800 };

function reference(count: number, screen = PHONE) {
  const random = new Random("targets");
  return range(count).map((index) => {
    const [x, y] = [screen.width, screen.height].map((side) => 60 + random.below(side - 120));
    const boxes = [[x - 50, y - 20, x + 50, y + 20]];
    return step(click(x, y), { episode: `e${index}`, screen, target: { boxes } });
  });
}

/** `answer` gets the right point, and gives a wrong one or the rest of a row. */
function scored(steps, answer) {
  const predictions = steps.map(({ episode, index, action, screen }, row) => {
    const said = answer(action.point ?? [], screen, row);
    return { episode, index, ...(Array.isArray(said) ? { action: click(...said) } : said) };
  });
  return scoreSteps("tandem", steps, predictions);
}

const upTo =
  (extent: number) =>
  ([x, y], { width, height }) => [(x * extent) / width, (y * extent) / height];
const anywhere = (_, { width, height }, row) => {
  const random = new Random(row);
  return [random.below(width), random.below(height)];
};

describe.each([PHONE, LAPTOP])("on a screen of %j", (screen) => {
  it.each([
    ["0 to 1", upTo(1), "read as coordinates from 0 to 1,"],
    ["0 to 100", upTo(100), "read as coordinates from 0 to 100,"],
    ["0 to 1000", upTo(1000), "read as coordinates from 0 to 1000,"],
    ["0 to 1000, y first", (...given) => upTo(1000)(...given).reverse(), "1000 with y before x"],
    ["pixels, y first", ([x, y]) => [y, x], "read as pixels with y before x"],
    ["a half-size image", ([x, y]) => [x / 2, y / 2], "Multiply x by about 2.00"],
    ["a double-size image", ([x, y]) => [x * 2, y * 2], "Multiply x by about 0.500"],
    [
      "pixels, under a dialect of 0 to 1000",
      ([x, y]) => ({ output: `(${x},${y})`, dialect: "qwen2-vl" }),
      "Give no `dialect` that scales them",
    ],
  ])("points in %s are unusable", (_, answer, cause) => {
    for (const count of [6, 200])
      expect(scored(reference(count, screen), answer).unusableBecause).toContain(cause);
  });

  it.each([
    ["clicks at random", anywhere],
    ["always clicks the corner", () => [0, 0]],
    ["always clicks one point", () => [500, 500]],
    ["always clicks off the screen", () => [9999, 9999]],
    ["always misses to the right", ([x, y]) => [x + 60, y]],
    ["always misses below and to the left", ([x, y]) => [x - 55, y + 30]],
    ["always misses by more than a screen", ([x, y]) => [x + 5000, y]],
    ["only goes back", () => ({ action: { type: "back" } })],
    [
      "mostly babbles",
      (...given) => (given[2] % 3 ? { output: "hmm", dialect: "tandem" } : anywhere(...given)),
    ],
    ["keeps to the top left", (_, __, row) => anywhere(_, { width: 300, height: 300 }, row)],
  ])("an agent that %s is scored", (_, answer) => {
    for (const count of [1, 2, 3, 6, 20, 500])
      expect(scored(reference(count, screen), answer).unusableBecause).toBeUndefined();
  });
});

it("a weak agent in 0 to 1000 is told, and so is one in 0 to 1 that hits nothing", () => {
  const weak = (point, screen, row) =>
    upTo(1000)(row % 10 ? anywhere(point, screen, row) : point, screen);
  expect(scored(reference(200), weak).unusableBecause).toContain("from 0 to 1000");
  expect(scored(reference(1), () => [0.5, 0.5]).unusableBecause).toContain("is from 0 to 1.");
});

const halved = ([x, y]) => [x / 2, y / 2];
it.each([
  ["0 to 100", upTo(100)],
  ["a half-size image", halved],
])("an agent that only comes near its targets is told in %s", (_, write) => {
  const near = ([x, y], _, row) => {
    const random = new Random(row);
    return [x - 80 + random.below(160), y + (row % 2 ? 1 : -1) * (40 + random.below(100))];
  };
  const answer = (...given) => write(near(...given), given[1]);
  expect(scored(reference(100), answer).unusableBecause).toContain("come near their targets");
  expect(scored(reference(100), near).unusableBecause).toBeUndefined();
});

it.each([
  ["size", ({ width, height }) => [768 / width, 768 / height]],
  ["width", ({ width }) => [640 / width, 640 / width]],
  ["number of pixels", ({ width, height }) => Array(2).fill(700 / Math.sqrt(width * height))],
])("screenshots of several sizes that were resized to one %s are told", (same, scaleOf) => {
  const steps = [PHONE, LAPTOP, { width: 3840, height: 1080 }, { width: 2560, height: 1440 }]
    .flatMap((screen) => reference(20, screen))
    .map((each, row) => ({ ...each, episode: `e${row}` }));
  const resized = (point, screen) => point.map((number, axis) => number * scaleOf(screen)[axis]);
  expect(scored(steps, resized).unusableBecause).toContain(`resized to one ${same},`);
  const below = ([x, y], { height }) => [x, y + height / 5];
  for (const honest of [anywhere, below])
    expect(scored(steps, honest).unusableBecause).toBeUndefined();
});

it("a single point that another space puts on its target's very centre is told", () => {
  const rounded = (...given) => upTo(1000)(...given).map(Math.round);
  expect(scored(reference(1), rounded).unusableBecause).toContain("from 0 to 1000");
});

it("points that are mostly off the screen are unusable, unless their targets are too", () => {
  const far = (point, _, row) => anywhere(point, { width: 2160, height: 4800 }, row);
  expect(scored(reference(50), far).unusableBecause).toContain("lie outside their screens");
  const oftenRight = (point, _, row) => (row % 5 ? far(point, _, row).map((n) => n * 9) : point);
  expect(scored(reference(50), oftenRight).unusableBecause).toBeUndefined();
  const scrolled = reference(50).map((each) => ({ ...each, screen: { width: 1080, height: 200 } }));
  const onPage = (point, _, row) => anywhere(point, PHONE, row);
  expect(scored(scrolled, onPage).unusableBecause).toBeUndefined();
});

it("predictions that are all unparsable name the first cause, and the right form", () => {
  const misspelt = () => ({ error: "It needs a point." });
  expect(scored(reference(3), misspelt).unusableBecause).toMatch(
    /^All 3 predictions are unparsable. For episode "e0" step 0: It needs a point/,
  );
  const back = step({ type: "back" }, { episode: "z" });
  const partly = scored([...reference(8), back], (_point, _, row) => (row < 8 ? misspelt() : back));
  expect(partly.unusableBecause).toContain("8 of the 8 for clicks are unparsable");
});
