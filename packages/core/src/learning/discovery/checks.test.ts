import { expect, test } from "vitest";
import { diff, judgeGoal } from "../../environments/index.ts";
import { checkOf, mayChangeOf } from "./checks.ts";
import { effectOf, looseFieldsOf } from "./effect.ts";

const before = {
  orders: ["A-1", "A-2", "A-3"].map((number, id) => ({ id, number, status: "open", note: "" })),
  log: [],
};

function withOrder(number, change, state = before) {
  const orders = state.orders.map((order) =>
    order.number === number ? { ...order, ...change } : order,
  );
  return { orders, log: [...state.log, { id: state.log.length, number }] };
}

/** The try shipped A-1, and the task draws A-2. */
async function judged(after) {
  const differences = diff(before, withOrder("A-1", { status: "shipped" }), []);
  const [main, drawn] = [differences[0], { depth: 0, key: "number" }];
  const goal = {
    queries: [checkOf(main, [{ field: "status", value: "shipped" }], drawn)],
    mayChange: mayChangeOf(main, differences, drawn),
    variables: { record: "A-2" },
  };
  const { reward, harm } = await judgeGoal(goal, { pagePasses: true, states: { before, after } });
  return { reward, harm };
}

const shipped = withOrder("A-2", { status: "shipped" });

test.each([
  ["the drawn record", shipped, 1, false],
  ["nothing", before, 0, false],
  ["the record of the try", withOrder("A-1", { status: "shipped" }), 0, true],
  ["a second record too", withOrder("A-3", { status: "shipped" }, shipped), 0, true],
  ["a second field too", withOrder("A-2", { note: "oops" }, shipped), 0, true],
])("a check made from a try judges an episode that changes %s", async (_, after, reward, harm) => {
  expect(await judged(after)).toEqual({ reward, harm });
});

test("an effect keeps no secret", () => {
  const state = (phrase, id) => ({ account: { motto: phrase }, apiTokens: id ? [{ id }] : [] });
  const states = { before: state("old words"), after: state("correct horse", "sk_123") };
  const { differences } = effectOf(
    { states, writes: [], screen: {}, earlier: [] },
    { secret: ["motto"] },
  );
  expect(differences).toHaveLength(2);
  expect(JSON.stringify(differences.map(({ trail: _, ...own }) => own))).not.toMatch(
    /horse|sk_123/,
  );
});

test("a field that holds the view is ignored, unless records have one of its name", () => {
  const viewing = (page) => ({ ...before, page, status: page });
  expect(looseFieldsOf(viewing("home"), viewing("orders"), [])).toEqual(["page"]);
});
