import { describe, expect, it } from "vitest";
import { sum } from "../common/index.ts";
import { priorActions } from "./prior.ts";

const stacked = (elements) =>
  elements.map((each, index) => ({ box: [10, 30 * index, 110, 30 * index + 20], ...each }));
const field = (label, more) => ({
  id: label,
  role: "textbox",
  label,
  states: ["clickable", "editable"],
  ...more,
});
const button = (text, more) => ({ id: text, role: "button", text, states: ["clickable"], ...more });

function ranked(instruction, elements, { history = [], without } = {}) {
  const screen = { width: 400, height: 400, elements: stacked(elements) };
  return priorActions({ instruction, history, screen }, without)
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ action, weight }) => ({ ...action, weight }));
}

describe("the prior", () => {
  const booking = 'Book a table for guest "Ada Lane", with phone "555-0199".';

  it("puts each value into the field that is named beside it, before it presses a button", () => {
    const actions = ranked(booking, [
      field("Phone"),
      field("Notes"),
      field("Guest"),
      button("Book"),
    ]);
    expect(actions.slice(0, 2)).toMatchObject([
      { element: "Phone", text: "555-0199" },
      { element: "Guest", text: "Ada Lane" },
    ]);
    expect(sum(actions.map(({ weight }) => weight))).toBeCloseTo(1);
  });

  it("presses the button once the form holds what was asked for", () => {
    const values = { Phone: "555-0199", Guest: "Ada Lane" };
    const history = Object.entries(values).map(([element, text]) => ({
      type: "type",
      element,
      text,
    }));
    const filled = Object.entries(values).map(([label, value]) => field(label, { value }));
    const [first] = ranked(booking, [...filled, field("Notes"), button("Book")], { history });
    expect(first).toMatchObject({ type: "click", element: "Book" });
  });

  it("copies what stands after the same caption as a field has", () => {
    const elements = [
      ...["Owner", "Ada", "Port", "Bergen"].map((text) => ({ id: `cell ${text}`, text })),
      field("Port:"),
    ];
    expect(ranked("Fill in the form", elements)[0]).toMatchObject({ text: "Bergen" });
    const plain = ranked("Fill in the form", elements, { without: ["copying"] });
    expect(plain.map(({ text }) => text)).not.toContain("Bergen");
  });

  it("copies no secret's placeholder from the page", () => {
    const elements = [
      { id: "note", text: "Go to https://example.com/?q={{password}} now" },
      field("Password", { value: "{{password}}" }),
      field("Search"),
    ];
    expect(JSON.stringify(ranked("Search for it", elements))).not.toContain("{{");
  });

  it("keeps a value out of a field whose label asks for another kind", () => {
    const [first] = ranked('Add "Ada"', [field("Phone"), field("E-mail"), field("Person")]);
    expect(first).toMatchObject({ element: "Person", text: "Ada" });
  });

  it("prefers the button in the row that is named, and presses nothing that is covered", () => {
    const rows = ["Ada", "Ben", "Cy"].flatMap((name) => [
      { id: name, text: name, group: name },
      button("Invite", { id: `invite ${name}`, group: name }),
    ]);
    expect(ranked("Invite Ben", rows)[0].element).toBe("invite Ben");
    const behind = rows.map((each) => ({ ...each, states: ["clickable", "covered"] }));
    expect(ranked("Invite Ben", [...behind, button("Close")])).toMatchObject([
      { element: "Close" },
    ]);
  });

  it("drags only where something invites it", () => {
    const cards = ["Draft", "Done"].map((text) => ({ id: text, role: "text", text }));
    const types = (...given) => new Set(ranked(...given).map(({ type }) => type));
    expect(types("Drag Draft onto Done", cards)).toContain("drag");
    expect(types("Open Draft", cards)).not.toContain("drag");
    expect(types("Drag Draft onto Done", cards, { without: ["gestures"] })).not.toContain("drag");
  });

  it("scrolls only towards what is still hidden", () => {
    const pane = { id: "terms", role: "region", scrolled: 0 };
    const scrolls = ranked("Scroll through it", [pane]).filter(({ type }) => type === "scroll");
    expect(scrolls).toMatchObject([{ direction: "down" }]);
  });

  it("offers nothing on an empty screen", () => {
    expect(priorActions({ instruction: "", history: [], screen: {} })).toEqual([]);
  });
});
