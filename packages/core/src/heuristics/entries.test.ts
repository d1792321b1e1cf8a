import { describe, expect, it } from "vitest";
import { copiedEntries, saidEntries } from "./entries.ts";
import { WordQuery } from "./query.ts";

const copied = (...values) =>
  copiedEntries(
    new WordQuery("Copy it"),
    values.map((value) => ({ role: "textbox", value })),
  ).map(({ text }) => text);

describe("texts to type", () => {
  it("include a number with commas, both whole and as a list", () => {
    const said = saidEntries(new WordQuery("Enter 12,50 or 1,00,000, not 7, 8")).map(
      ({ text }) => text,
    );
    expect(said).toEqual(expect.arrayContaining(["12,50", "12", "50", "1,00,000"]));
    expect(said).not.toContain("7,8");
  });

  it("are copied without a last line break, which would press Enter", () => {
    expect(copied("abc\n", "abc ")).toEqual(["abc", "abc "]);
  });

  it("are never copied from a hidden password or a secret's placeholder", () => {
    expect(copied("••••", "Type {{password}} here", "shown")).toEqual(["shown"]);
  });
});
