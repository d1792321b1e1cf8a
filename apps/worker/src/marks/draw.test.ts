import { range } from "@tandem/core/common";
import { markNumbers } from "@tandem/core/llm";
import { drawMarks } from "@tandem/core/llm/marks";
import sharp from "sharp";
import { expect, it } from "vitest";
import { paint } from "./testing/paint.ts";

const WHITE = [255, 255, 255];
const RED = [255, 0, 0];
const blank = await paint(320, 320);
const box = [100, 100, 200, 150];

async function draw(image, screen, highlight) {
  const marked = sharp(await drawMarks(image, screen, highlight));
  const { data, info } = await marked.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const colourAt = (x, y) => range(3).map((channel) => data[3 * (y * info.width + x) + channel]);
  return { size: [info.width, info.height], colourAt, pixels: data.toString("base64") };
}

it.each([
  ["short ids", ["12", "7"], ["12", "7"]],
  ["a long id", ["1", "node-81"], ["0", "1"]],
  ["a missing id", ["1", undefined], ["0", "1"]],
  ["a repeated id", ["5", "5"], ["0", "1"]],
])("numbers elements with %s apart", (_, ids, numbers) => {
  const marks = markNumbers({ elements: ids.map((id) => ({ id })) });
  expect(marks.map(({ number }) => number)).toEqual(numbers);
});

it("enlarges a small screen, and outlines an element without filling it", async () => {
  const { size, colourAt } = await draw(blank, { elements: [{ box }] });
  expect(size).toEqual([640, 640]);
  expect(colourAt(300, 300)).not.toEqual(WHITE);
  expect(colourAt(300, 250)).toEqual(WHITE);
});

it("draws each digit differently", async () => {
  const drawn = await Promise.all(
    range(10).map((id) => draw(blank, { elements: [{ id: String(id), box }] })),
  );
  expect(new Set(drawn.map(({ pixels }) => pixels)).size).toBe(10);
});

it("draws nothing for elements that cannot be seen", async () => {
  const elements = [
    {},
    { box, states: ["covered"] },
    { box, states: ["offscreen"] },
    { box: [0, 400, 50, 450] },
  ];
  const [marked, bare] = [await draw(blank, { elements }), await draw(blank, {})];
  expect(marked.pixels === bare.pixels).toBe(true);
});

it("shows only the tile, with the page's points moved into it", async () => {
  const page = await paint(320, 3000, [[[0, 1000, 50, 1050], "black"]]);
  const screen = {
    tile: [0, 1000, 320, 1320],
    elements: [{ box }, { box: [100, 1100, 200, 1150] }],
  };
  const { size, colourAt } = await draw(page, screen, { type: "click", point: [250, 1250] });
  expect(size).toEqual([640, 640]);
  expect([colourAt(20, 20), colourAt(500, 500)]).toEqual([[0, 0, 0], RED]);
  expect(colourAt(300, 300)).not.toEqual(WHITE);
  expect(markNumbers(screen).map(({ visible }) => visible)).toEqual([false, true]);
  await expect(drawMarks(blank, screen)).rejects.toThrow(/screen.tile: lies outside/);
});

it("highlights an action's element, and a drag's path", async () => {
  const clicked = await draw(
    blank,
    { elements: [{ id: "3", box }] },
    { type: "click", element: "3" },
  );
  expect(clicked.colourAt(300, 300)).toEqual(RED);
  const dragged = await draw(blank, {}, { type: "drag", point: [50, 50], to: [250, 50] });
  expect(dragged.colourAt(400, 100)).toEqual(RED);
});
