import { expect, it } from "vitest";
import { range } from "../../common/index.ts";
import { isRightAnswer } from "./answer.ts";

const question = "How many of the orders of 2025 have more than 3 lines?";
const names = ["Ada Park", "Ada Park Jr", "Bo Lind", "Cy Moss"];
const passes = (expected, answer) => {
  const values = [expected].flat();
  const rivals = names.filter((name) => !values.includes(name));
  return isRightAnswer(answer, { values, rivals }, question);
};

it.each([
  ["42", "42"],
  ["42", "In 2025, 42 orders have more than 3 lines."],
  ["42", "There are **42** out of 150."],
  ["1200.5", "It comes to $1,200.50."],
  ["-4", "It is -4."],
  ["3", "3 orders have more than 3 lines"],
  ["7", "Seven."],
  ["0", "There are no such orders."],
  ["2026-03-05", "It is due on March 5, 2026."],
  ["2026-03-05", "5th of Mar. 2026"],
  ["true", "Yes, it is."],
  ["PO-1042", "The order is po-1042."],
  ["Ada Park", "It belongs to ada  park, not Bo Lind."],
  ["Ada Park Jr", "Ada Park Jr"],
  [["Ada Park", "Bo Lind"], "Bo Lind and Ada Park"],
])("takes %j from %j", (expected, answer) => {
  expect(passes(expected, answer)).toBe(true);
});

it.each([
  ["42", ""],
  ["42", "420"],
  ["42", "4.2"],
  ["42", "-42"],
  ["42", "PO-42"],
  ["42", "It isn't 42."],
  ["42", "42 or 43"],
  ["42", range(100).join(", ")],
  ["0", range(100).join(" ")],
  ["3", "5 orders have more than 3 lines"],
  ["3", "Five orders have more than 3 lines"],
  ["2026-03-05", "May 3, 2026"],
  ["true", "Yes or no"],
  ["PO-1042", "PO-10421"],
  ["Ada Park", "Ada Parker"],
  ["Ada Park", "Ada Park Jr"],
  ["Ada Park", "Ada Park or someone else"],
  ["Ada Park", "Ada Park, Bo Lind"],
  ["Ada Park", `Ada Park ${"and more of the page ".repeat(20)}`],
  [["Ada Park", "Bo Lind"], "Ada Park"],
])("does not take %j from %j", (expected, answer) => {
  expect(passes(expected, answer)).toBe(false);
});
