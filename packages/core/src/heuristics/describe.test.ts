import { describe, expect, it } from "vitest";
import { describeElements, ordinal } from "./describe.ts";

const elements = [
  { role: "text", text: "Ada", group: "1" },
  { role: "image", hints: ["trash"], group: "1" },
  { role: "text", text: "Grace", group: "2" },
  { role: "image", hints: ["trash"], group: "2" },
  { role: "textbox", label: 'Your "name"' },
  { role: "button", text: "Save" },
  { role: "button" },
];
const unique = (index) =>
  describeElements(elements)
    [index].filter((each) => each.unique)
    .map(({ words }) => words);

describe("describeElements", () => {
  it("tells twins apart by row, neighbour and order only", () => {
    expect(unique(3)).toEqual([
      'the trash image in the row of "Grace"',
      'the image after "Grace"',
      "the 2nd image",
    ]);
  });

  it("keeps a quotation whole when the text has quotes of its own", () => {
    expect(unique(4)[0]).toBe(`the textbox labelled "Your 'name'"`);
  });

  it("does not call a bare role unique beside a named element of that role", () => {
    expect(unique(6)).not.toContain("the button");
  });

  it("counts in English", () => {
    expect([1, 2, 3, 4, 11, 12, 21, 113].map(ordinal).join(" ")).toBe(
      "1st 2nd 3rd 4th 11th 12th 21st 113th",
    );
  });
});
