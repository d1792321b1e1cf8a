import { describe, expect, it } from "vitest";
import { groupBy, range } from "../common/index.ts";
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

describe("a long list", () => {
  const control = (role, text, box, more) => ({ role, text, box, states: ["clickable"], ...more });
  const field = (label, box, more) =>
    control("textbox", undefined, box, { label, states: ["clickable", "editable"], ...more });
  const row = (number) => {
    const at = (left) => [left, 100 + number * 30, left + 80, 120 + number * 30];
    const name = `PO-${2000 + number}`;
    return [
      control("checkbox", undefined, at(0), { label: `Select ${name}` }),
      control("link", name, at(100)),
      { role: "cell", text: number % 3 === 0 ? "Acme" : "Birch", box: at(200) },
      field(`Quantity of ${name}`, at(300)),
      control("button", "Delete", at(400)),
    ].map((element) => ({ ...element, group: name }));
  };
  const above = [
    field("Search", [0, 0, 200, 20]),
    control("combobox", undefined, [0, 40, 200, 60], { label: "Action", options: ["Archive"] }),
    control("button", "Go", [210, 40, 250, 60]),
  ];
  const below = [
    ...["2", "3", "Last"].map((text, at) => control("link", text, [at * 30, 4000, 90, 4020])),
    ...["Open", "Paid"].map((text, at) => control("link", text, [900, at * 30, 990, 60])),
  ];
  const elements = [...above, ...range(100).flatMap(row), ...below];
  const cut = (instruction, all = elements) =>
    applyScreenRule(
      { instruction, history: [], screen: { elements: all } },
      { ...rule, candidates: 60 },
    ).screen.elements;

  it.each(['Delete order "PO-2045".', "Delete PO-2045 of Acme."])(
    "keeps the named row, forms and navigation for %j, and splits no row",
    (instruction) => {
      const kept = cut(instruction);
      expect(kept.length).toBeLessThanOrEqual(60);
      expect(kept).toEqual(expect.arrayContaining([...above, ...row(45), ...below]));
      const rows = groupBy(kept, ({ group }) => group);
      rows.delete(undefined);
      expect(new Set([...rows.values()].map(({ length }) => length))).toEqual(new Set([5]));
    },
  );

  it("keeps a long form whole, though its rows look alike", () => {
    const form = [..."abcdefghijklmnop"].flatMap((letter, at) => [
      { role: "text", text: letter, box: [600, at * 30, 650, 20], group: letter },
      field(letter, [660, at * 30, 800, 20], { group: letter }),
    ]);
    expect(cut("Save it", [...elements, ...form])).toEqual(expect.arrayContaining(form));
  });

  it("finds one of many plain links that share most of their words", () => {
    const links = range(300).map((at) => control("link", `Report PO-${at}`, [5, at, 90, at + 1]));
    const kept = cut("Open report PO-250", [...above, ...links, ...below]);
    expect(kept).toEqual(expect.arrayContaining([...above, links[250], ...below]));
  });
});
