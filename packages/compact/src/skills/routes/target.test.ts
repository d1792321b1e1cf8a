import { expect, test } from "vitest";
import { Page } from "./page.ts";
import { findTarget, learnTarget } from "./target.ts";

const orders = [
  ["101", "2"],
  ["102", "250"],
  ["103", "120"],
];
const elements = orders.flatMap((cells, row) =>
  [...cells.map((text) => ({ role: "cell", text })), { role: "button", text: "Delete" }].map(
    (element) => ({ ...element, group: `row ${row}` }),
  ),
);
const asking = (order) => new Page({ elements }, [order]);

test("a row is found by the column that held the value in the demonstrations", () => {
  const target = learnTarget([
    { element: elements[2], page: asking("101") },
    { element: elements[5], page: asking("102") },
  ]);
  expect(findTarget(target, asking("103"))).toBe(elements[8]);
  expect(findTarget(target, asking("120"))).toBe("none");
});
