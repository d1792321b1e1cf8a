import { expect, test } from "vitest";
import { unknownValue } from "./nearest.ts";

const suites = ["miniwob/quick", "apps/django", "depot"];

test.for([
  ["depto", "depot"],
  ["DEPOT", "depot"],
  ["django", "apps/django"],
])("%s is taken for a slip", ([given, meant]) => {
  expect(unknownValue("suite", given, suites)).toBe(
    `unknown suite "${given}". Did you mean "${meant}"?`,
  );
});

test("a name that is like no other gets the known ones, and no guess", () => {
  expect(unknownValue("suite", "webshop", suites)).toBe(
    'unknown suite "webshop". Known: "miniwob/quick", "apps/django", "depot".',
  );
  expect(unknownValue("suite", "", [..."abcdefghij"])).toMatch(/"g", "h" and 2 more\.$/);
});
