import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { instantiate, ownTasksOf, parseSuite, passes } from "../../environments/index.ts";
import { parseExperiment } from "../../experiments/index.ts";
import { range } from "../collections.ts";
import { readYaml } from "./read.ts";
import { writeYaml } from "./write.ts";

const lookalikes = [
  ...["02134", "19.90", "1.10", "+4930123456", "1e3", "12e3", "0x1F", "0o17", "1_000", "-0", ".5"],
  ...["12345678901234567890", ".inf", ".NaN", "True", "no", "Null", "2024-03-07", "12:30"],
  ...["7", "1.5", "true"],
];

const suiteWith = (task: string): string => `name: shop\nsite: shop\ntasks:\n  - name: a\n${task}`;
const experimentOf = (text: string) => parseExperiment(readYaml(text, "f", parseExperiment));

describe("text stays as typed", () => {
  it.each(lookalikes)("%s in a suite", (text) => {
    const file = suiteWith(`
    instruction: "{one} {record.part}"
    values: { one: [${text}], record: [{ part: ${text} }] }
    check:
      textVisible: ${text}
      urlIncludes: ${text}
      fields:
        ${text}: ${text}`);
    const [task] = ownTasksOf(parseSuite(readYaml(file)));
    expect(instantiate(task, 0, [])).toMatchObject({
      instruction: `${text} ${text}`,
      check: { textVisible: [text], urlIncludes: text, fields: { [text]: text } },
    });
  });

  it.each(lookalikes)("%s in an experiment", (text) => {
    const file = `recipe: evaluate\nname: ${text}\nnote: ${text}\nrunTags: ${text}\ntags: {v: ${text}}`;
    expect(experimentOf(file)).toMatchObject({
      name: text,
      note: text,
      runTags: [text],
      settings: { tags: { v: text } },
    });
  });

  it("null is a word in a list, and is refused where it could mean no value", () => {
    expect(readYaml("[null, ~]")).toEqual(["null", "~"]);
    expect(() => experimentOf("recipe: evaluate\nnote: null")).toThrow(/^f:2: note: .*in quotes/);
  });

  it("a plain number or boolean is stored as one, which keeps a task's id", () => {
    const file = suiteWith("    instruction: a\n    check: {fields: {A: 17, B: false, C: '17'}}");
    expect(parseSuite(readYaml(file)).tasks[0].check.fields).toEqual({ A: 17, B: false, C: "17" });
  });

  it("True ticks a checkbox, and is a word in a text field", () => {
    const elements = [
      { role: "checkbox", label: "Gift", states: ["checked"] },
      { role: "textbox", label: "Film", value: "True" },
    ];
    const holds = (fields) => passes({ fields: readYaml(fields) }, { url: "", text: "", elements });
    expect(["{Gift: True, Film: True}", "Gift: False", "Film: true"].map(holds)).toEqual([
      true,
      false,
      false,
    ]);
  });

  it("a setting that is a number takes any spelling of one", () => {
    const { settings } = experimentOf(
      "recipe: explore\nlearningRate: 3e-4\nrounds: +2\nseed: 0x1F\nbaseline: False\nnetwork: {width: 32.0}",
    );
    expect(settings).toMatchObject({
      learningRate: 0.0003,
      rounds: 2,
      seed: 31,
      baseline: false,
      network: { width: 32 },
    });
  });

  it("what is written reads back the same, also under YAML 1.1", () => {
    const texts = [...lookalikes, "null", "~", "Order #1", "on", "<<"];
    expect(parse(writeYaml(texts), { version: "1.1" })).toEqual(texts);
    const unit = fc.constantFrom(..." \n\r\t#:,-{}[]\"'&*!|>01ea/", ...texts);
    const scalar = fc.oneof(fc.string({ unit }), fc.integer(), fc.boolean());
    const value = fc.record({ list: fc.array(scalar), one: scalar });
    fc.assert(
      fc.property(value, fc.constantFrom("block", "flow"), (given, style) => {
        expect(readYaml(writeYaml(given, style))).toEqual(given);
      }),
    );
  });
});

describe("what is ambiguous is refused, with its line and cause", () => {
  it.each([
    ["textVisible: Order #{n} shipped", '"#{n} shipped" would be dropped'],
    ["textVisible: Order # {n}", '"# {n}" would be dropped'],
    ["textVisible: 404 #{n}", '"#{n}" would be dropped'],
    ["textVisible: Invoice # 123", '"# 123" would be dropped'],
    ["pattern: INV ####", '"####" would be dropped'],
    ["pattern: Room #", '"#" would be dropped'],
    ["pattern: ###", '"###" would be dropped'],
    ["urlIncludes: #/orders", '"#/orders" would be dropped'],
    ["controls: [Delete #1 customer, Pay]", '"#1 customer, Pay]" would be dropped'],
    ["textVisible: &copy; Shop", '"&copy;" would be dropped'],
    ["textVisible: ! Saved", '"!" would be dropped'],
    ["instruction: {{pin}}", "put it in quotes"],
    ["textVisible: Status: done", "put it in quotes"],
    ['instruction: "Save" the file', "put it in quotes"],
    ["textVisible: 404 #2", '"#2" would be dropped'],
    ["textVisible: [Total $1,299.00]", '"Total $1,299.00" would be split'],
    ["price: [1,299.00]", '"1,299.00" would be split'],
    ["price: [1,000]", '"1,000" would be split'],
    ["price: [19,90, 24,50]", '"19,90" would be split'],
  ])("%s", (line, cause) => {
    expect(() => readYaml(`name: a\n${line}\nsite: b`, "f")).toThrow(/^f:2: /);
    expect(() => readYaml(`name: a\n${line}\nsite: b`, "f")).toThrow(cause);
  });

  it.each([
    ["recipe: evaluate\nseeds: 20", /^f:2: seeds: .*how many, or which one. Write \[20\]/],
    ["recipe: explore\nsweep:\n  seeds: '3'", /^f:3: sweep.seeds: .*Write \[3\]/],
    ["recipe: evaluate\ntasks: a, b", /^f:2: tasks: .*\[a, b\] for several/],
    ["recipe: explore\nrounds: 010", /^f:2: rounds: .*leading zero/],
  ])("%j", (file, message) => {
    expect(() => experimentOf(file)).toThrow(message);
  });

  it("a range with leading zeros, and a JSON number that has lost digits", () => {
    const withValue = (n) => ({
      name: "a",
      site: "a",
      tasks: [{ name: "a", instruction: "{n}", values: { n }, check: { urlIncludes: "a" } }],
    });
    expect(() => parseSuite(withValue(readYaml("{from: 001, to: 999}")))).toThrow("use a pattern");
    expect(() => parseSuite(withValue([2 ** 64]))).toThrow("values.n: so long a number");
  });

  it("lists without spaces pass", () => {
    const lists = ["[1,2,3]", "[64,128,256]", "[0.5,10,20.5]", "[09,10,11]", "[1e-3,3e-4]"];
    expect(lists.map((list) => readYaml(list).length)).toEqual([3, 3, 3, 3, 2]);
  });

  it("ordinary comments pass", () => {
    const file = `#top\na: text # 12 tasks\nb: 3 #three\nc: "x" #1\nd: #group\n  #own line\n  e: C#\nf: #\tnone\ng: |\n  Order #1\n`;
    expect(readYaml(file)).toEqual({
      a: "text",
      b: 3,
      c: "x",
      d: { e: "C#" },
      f: null,
      g: "Order #1\n",
    });
  });
});

it("refuses merges that multiply", () => {
  const merges = range(45).map((n) => `k${n + 1}: &k${n + 1} {<<: [*k${n}, *k${n}]}`);
  expect(() => readYaml(["k0: &k0 {a: 1}", ...merges].join("\n"))).toThrow(/alias count/);
});
