import fc from "fast-check";
import { expect, test } from "vitest";
import { SecretRedactor } from "./secret-redactor.ts";
import { Secrets, secretsSchema } from "./secrets.ts";
import { publicPart, taskRequestSchema } from "./task.ts";

test.each([
  ["p@ss w/ord", "is P@SS   W/ORD."],
  ["p@ss w/ord", "is p%40ss+w%2Ford."],
  ["p@ss w/ord", "is p@ss%20w/ord."],
  ['say "é"', 'is say \\"é\\".'],
  ["hunter2", "is aHVudGVyMg."],
  ["4111111111111111", "is 4111 1111-1111 1111."],
])("%j is found in %j", (value, shown) => {
  expect(new Secrets({ key: value }).mask(shown)).toBe("is {{key}}.");
});

test("any value that is allowed is hidden once it has been filled in", () => {
  const allowed = fc
    .string({ unit: "grapheme", minLength: 3 })
    .filter((key) => secretsSchema.safeParse({ key }).success);
  fc.assert(
    fc.property(allowed, (key) => {
      const secrets = new Secrets({ key });
      expect(secrets.mask(secrets.fill("{{key}}"))).toMatch(/^[\s-]*\{\{key\}\}[\s-]*$/);
    }),
  );
});

test("a value inside another value, or inside a placeholder, spoils neither", () => {
  const secrets = new Secrets({ password: "pass", long: "passport" });
  expect(secrets.mask("{{password}} pass passport")).toBe("{{password}} {{password}} {{long}}");
});

test("a value that the client also wrote out is not stored", () => {
  const order = taskRequestSchema.parse({
    url: "http://shop.test/?pin=9041",
    instruction: "Enter 9041",
    check: { fields: { PIN: "9041" } },
    secrets: { pin: "9041" },
  });
  expect(JSON.stringify(publicPart(order))).not.toContain("9041");
});

test("fields that cut a secret short, or share it out, show only its placeholder", () => {
  const boxes = (...values) => ({
    elements: values.map((value, id) => ({ id: `${id}`, value, box: [id, 0, id + 1, 1] })),
  });
  const redactor = new SecretRedactor(new Secrets({ code: "904177" }));
  const after = boxes("ada", "90", "41");
  redactor.noteTyping("{{code}}", boxes("ada", "", ""), after);
  const covered = redactor.cover(after);
  expect(covered.screen.elements.map(({ value }) => value)).toEqual([
    "ada",
    "{{code}}",
    "{{code}}",
  ]);
  expect(covered.boxes).toHaveLength(2);
});

test("a label that was cut in the middle of a secret does not keep its tail", () => {
  const rest = " was saved.".padEnd(74, ".");
  const { screen } = new SecretRedactor(new Secrets({ key: "sk-0123456789" })).cover({
    elements: [{ label: `456789${rest}` }],
  });
  expect(screen.elements[0].label).toBe(`{{key}}${rest}`);
});

test("a secret is hidden in a screen's URL and title, and in a row's name and a tooltip", () => {
  const { screen } = new SecretRedactor(new Secrets({ key: "open sesame" })).cover({
    url: "http://shop.test/?q=open+sesame",
    title: "Results for open sesame",
    elements: [{ row: "open sesame", description: "Copy open sesame" }],
  });
  expect(screen).toMatchObject({
    url: "http://shop.test/?q={{key}}",
    title: "Results for {{key}}",
    elements: [{ row: "{{key}}", description: "Copy {{key}}" }],
  });
});

test("a check may be empty, or hold a checkbox's state", () => {
  const checkOf = (check) =>
    publicPart(taskRequestSchema.parse({ url: "http://shop.test/", instruction: "Look", check }))
      .check;
  expect(checkOf({})).toBeNull();
  expect(checkOf({ fields: { Paid: true } }).fields).toEqual({ Paid: "true" });
});
