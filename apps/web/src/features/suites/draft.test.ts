import { parseSuite } from "@tandem/core/environments";
import { expect, test } from "vitest";
import { documentOf, draftOf, draftOfFile } from "./draft.ts";

const suite = parseSuite({
  name: "shop",
  site: "shop",
  forbidden: { controls: ["Delete #1", "Sign\nout"] },
  values: { zip: ["02134", 7, "no", true, "a, b", "two\nlines"], code: { pattern: "INV ####" } },
  tasks: [
    {
      name: "a",
      instruction: "Open the order.\nThen ship it.",
      check: { textVisible: "Order\nshipped", fields: { "Price: net": "19.90", "007": "null" } },
    },
    { name: "b", instruction: ["Ship it.\nNow.", "Send it."], check: { textVisible: ["a"] } },
    { name: "c", instruction: ["Ship it."], check: { urlIncludes: "#/done", fields: {} } },
  ],
});

function edited(edit) {
  const { suite: own, tasks } = draftOf(suite);
  const change = (part) => ({ ...part, texts: { ...part.texts, ...edit(part.texts) } });
  return parseSuite(documentOf({ suite: change(own), tasks: tasks.map(change) }));
}

test("a suite comes out of the form as it went in", () => {
  expect(edited(() => ({}))).toEqual(suite);
});

test("an edit keeps the rest of its box: a two-line instruction stays one, and text stays text", () => {
  const longer = (boxes, end) => boxes?.map((text) => text + end);
  const { values, tasks } = edited((texts) => ({
    instruction: longer(texts.instruction, "!"),
    values: longer(texts.values, "\nphone: [+4930123456]"),
    "check.fields": longer(texts["check.fields"], "\n"),
    "check.textVisible": longer(texts["check.textVisible"], "\nThanks"),
  }));
  expect(values).toEqual({ ...suite.values, phone: ["+4930123456"] });
  expect(tasks.map(({ instruction }) => instruction)).toEqual([
    "Open the order.\nThen ship it.!",
    ["Ship it.\nNow.!", "Send it.!"],
    "Ship it.!",
  ]);
  expect(tasks[0].check).toEqual({
    textVisible: ["Order shipped", "Thanks"],
    fields: suite.tasks[0].check.fields,
  });
});

test("a box whose text a comment would cut short is refused", () => {
  expect(() => edited(() => ({ "check.fields": ["Zip: 1\nOrder: No #{n}"] }))).toThrow(
    'tasks[0].check.fields: line 2: "#{n}" would be dropped',
  );
});

test("a file is read as the command line reads it", async () => {
  const text =
    "name: shop\nsite: shop\ntasks:\n- {name: a, instruction: é, check: {fields: {Zip: 007}}}";
  const fileOf = (yaml) => new File([Buffer.from(`\uFEFF${yaml}`, "utf16le")], "shop.yaml");
  const { tasks } = documentOf(await draftOfFile(fileOf(text)));
  expect(tasks).toMatchObject([{ instruction: "é", check: { fields: { Zip: "007" } } }]);
  await expect(draftOfFile(fileOf(`${text}\nmaxSteps: 0`))).rejects.toThrow(
    "shop.yaml:5: maxSteps",
  );
  await expect(draftOfFile(fileOf(text + " ".repeat(2 ** 19)))).rejects.toThrow("limit of 1 MiB");
});
