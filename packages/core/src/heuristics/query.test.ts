import { describe, expect, it } from "vitest";
import { WordQuery } from "./query.ts";

describe("Query", () => {
  const query = new WordQuery('Pick Saint Lucia, then type "Hello, world." into Ada\'s note.');

  it("offers quotations whole, and phrases that stop at punctuation", () => {
    const phrases = query.spans.map(({ text }) => text);
    expect(phrases).toEqual(expect.arrayContaining(["Saint Lucia", "Hello, world.", "Ada's note"]));
    expect(phrases).not.toContain("Lucia then");
  });

  it("splits a path and a list, but not a number", () => {
    const { tokens } = new WordQuery("Open File>Recent and pay 1,200 to Ada,Ben");
    expect(tokens.map(({ text }) => text).join(" ")).toBe(
      "Open File Recent and pay 1,200 to Ada Ben",
    );
  });

  it("knows a word in another of its forms", () => {
    expect(
      new WordQuery("Films directed by suppliers").coverage([
        "director",
        "supplier",
        "filter",
        "film",
      ]),
    ).toBe(0.75);
  });

  it("tells an exact mention from one that differs in case or punctuation", () => {
    expect(query.mentionOf("Hello, world.")).toMatchObject({ exact: true, quoted: true });
    expect(query.mentionOf("saint lucia")).toMatchObject({
      exact: false,
      quoted: false,
      first: 1,
      last: 2,
    });
    expect(query.mentionOf("Lucia Saint")).toBeUndefined();
  });
});
