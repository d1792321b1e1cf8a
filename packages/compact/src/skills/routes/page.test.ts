import { expect, test } from "vitest";
import { lastingName } from "./page.ts";

test.each([
  ["1 order", "12 orders"],
  ["(1 match)", "(8 matches)"],
  ["1 entry", "0 entries"],
  ["1 cache", "2 caches"],
])("%j and %j are one name", (one, several) => {
  expect(lastingName(one)).toBe(lastingName(several));
});
