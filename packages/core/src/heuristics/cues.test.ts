import { describe, expect, it } from "vitest";
import { cuesOf } from "./cues.ts";
import { WordQuery } from "./query.ts";

/** The names of each element's cues. `!` marks one that a word of the sentence points at. */
const cues = (sentence, elements) =>
  [...cuesOf(new WordQuery(sentence), elements).values()].map((own) =>
    own.map(({ name, token }) => (token === undefined ? name : `${name}!`)),
  );
const texts = (...all) => all.map((text) => ({ role: "cell", text }));

describe("cues", () => {
  it("tell a named colour from its shades and from other colours", () => {
    const [same, shade, other] = cues(
      "Pick the red label",
      ["#fe0101", "#aa3333", "#0000ff"].map((colour) => ({ colour })),
    );
    expect(same).toContain("colour:same!");
    expect(shade).toContain("colour:kin!");
    expect(shade).not.toContain("colour:same!");
    expect(other.filter((name) => name.endsWith("!"))).toEqual([]);
  });

  it("rank amounts by their value, and compare them with one that is said", () => {
    const [large, negative, equal] = cues("Spend $90", texts("$1,200", "-5", "90.00"));
    expect(large).toEqual(expect.arrayContaining(["rank:greatest", "amount0:above"]));
    expect(negative).toEqual(expect.arrayContaining(["rank:1", "amount0:below"]));
    expect(equal).toContain("amount0:equal!");
  });

  it("find the place that an ordinal names, in digits or in words", () => {
    for (const ordinal of ["2nd", "second"]) {
      const marked = cues(`Open the ${ordinal} one`, texts("a", "b", "c"));
      expect(marked.map((own) => own.includes("order!"))).toEqual([false, true, false]);
    }
  });

  it("relate a calendar to a date", () => {
    for (const date of ["2031-03-07", "3/7/2031"]) {
      const [month, day, other] = cues(`Leave on ${date}`, texts("May 2031", "7", "3"));
      expect(month).toContain("month:above");
      expect(day).toContain("day!");
      expect(other).not.toContain("day!");
    }
  });

  it("count a calendar's year, and read a date that can only have its day first", () => {
    const [month, day] = cues("Leave on 25/1/2031", texts("December 2030", "25"));
    expect(month).toContain("month:below");
    expect(day).toContain("day!");
  });
});
