import { expect, it } from "vitest";
import { range } from "../common/index.ts";
import { applyScreenRule } from "./screen-rule.ts";

const rule = { candidates: 10, tileHeight: 1000 };

/** Rows of 20 pixels, of which only the named ones have a text of their own. */
const page = (rows, named, more = {}) => ({
  instruction: "Buy a mango",
  history: [],
  screen: {
    width: 400,
    height: rows * 20,
    elements: range(rows).map((row) => ({
      id: String(row),
      text: named[row] ?? "Filler",
      box: [0, row * 20, 400, row * 20 + 20],
    })),
  },
  ...more,
});
const idsOf = ({ screen }) => screen.elements.map(({ id }) => Number(id));

it("leaves a screen that fits as it is", () => {
  const small = page(10, {});
  expect(applyScreenRule(small, rule)).toBe(small);
});

it("keeps the best candidates, in reading order", () => {
  const cut = applyScreenRule(page(50, { 45: "Mango" }), rule);
  expect(idsOf(cut)).toEqual([...range(9), 45]);
  expect(cut.screen.tile).toBeUndefined();
});

it.each([0, 49, 50, 260, 512])("shows the tile with row %i, in the page's own pixels", (row) => {
  const { screen } = applyScreenRule(page(513, { [row]: "Mango" }), rule);
  const [, top, , bottom] = screen.tile;
  expect(bottom - top).toBe(1000);
  expect(top).toBeLessThanOrEqual(row * 20);
  expect(bottom).toBeGreaterThanOrEqual(row * 20 + 20);
  expect(bottom).toBeLessThanOrEqual(screen.height);
  expect(screen.elements.find(({ text }) => text === "Mango").box[1]).toBe(row * 20);
});

it("ranks by a step's own instruction only when it is shown", () => {
  const high = page(500, { 400: "Checkout" });
  expect(idsOf(applyScreenRule(high, rule))).not.toContain(400);
  const low = { ...high, stepInstruction: "Press Checkout" };
  expect(idsOf(applyScreenRule(low, rule))).toContain(400);
});

it("shows the top of a tall page that lists no elements", () => {
  const bare = page(0, {}, { screen: { width: 400, height: 5000 } });
  expect(applyScreenRule(bare, rule).screen.tile).toEqual([0, 0, 400, 1000]);
});
