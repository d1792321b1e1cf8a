import { describe, expect, it } from "vitest";
import { range } from "../../common/index.ts";
import { instantiate } from "./instance.ts";
import { ownTasksOf, parseSuite, requireReachable } from "./own-suite.ts";

const origins = ["https://shop.example"];
const suiteWith = (task, settings = {}) => ({
  name: "shop",
  site: "shop",
  tasks: [{ name: "buy", instruction: "Buy it", check: { urlIncludes: "/done" }, ...task }],
  ...settings,
});

describe("an own suite", () => {
  it("fills the instruction, the start and the check with the same values for a seed", () => {
    const [task] = ownTasksOf(
      parseSuite(
        suiteWith(
          {
            start: "/find?q={item.name}",
            instruction: "Buy {count} of {item.name} with {code} and {{pin}}",
            values: { count: { from: 2, to: 4 }, code: { pattern: "^?-#" } },
            check: { urlIncludes: "/item/{item.id}", fields: { Count: "{count}", Gift: false } },
          },
          { values: { item: [{ name: "nuts & bolts", id: 7 }] } },
        ),
      ),
    );
    const instances = range(40).map((seed) => instantiate(task, seed, origins));
    for (const { instruction, start, check, values } of instances) {
      expect(instruction).toMatch(/^Buy \d of nuts & bolts with [A-Z][a-z]-\d and \{\{pin\}\}$/);
      expect(instruction).toContain(`Buy ${check.fields.Count} of`);
      expect(start).toBe("https://shop.example/find?q=nuts%20%26%20bolts");
      expect(check).toEqual({
        urlIncludes: "/item/7",
        fields: { Count: values.count, Gift: "false" },
      });
    }
    expect(new Set(instances.map(({ values }) => values.count))).toEqual(new Set(["2", "3", "4"]));
    expect(instantiate(task, 3, origins)).toEqual(instances[3]);
  });

  it("takes a file's base64 in lines, as the command writes it", () => {
    const filesOf = (base64) => parseSuite(suiteWith({}, { files: { a: { base64 } } })).files;
    expect(filesOf("UE5H\r\nUE5H\n")).toEqual({ a: { base64: "UE5HUE5H" } });
    expect(() => filesOf("UE5H!")).toThrow("base64");
  });

  it("gives a task no setting that 0.1.0 did not, since its id is a hash of them all", () => {
    expect(ownTasksOf(parseSuite(suiteWith({}, { reset: "/reset" })))).toStrictEqual([
      {
        site: "shop",
        reset: "/reset",
        maxSteps: 20,
        parallel: 1,
        forbidden: { controls: [], urls: [] },
        values: {},
        start: "/",
        name: "buy",
        instruction: "Buy it",
        check: { urlIncludes: "/done" },
      },
    ]);
  });

  it.each([
    [
      suiteWith({ instruction: "Buy {itme}", values: { item: ["a"] } }),
      'tasks[0].instruction: unknown placeholder "itme". Did you mean "item"?',
    ],
    [
      suiteWith({ check: {} }),
      "tasks[0].check: needs urlIncludes, textVisible, fields or download",
    ],
    [suiteWith({ check: { textVisble: "a" } }), 'Did you mean "textVisible"?'],
    [
      suiteWith({ check: { fields: { Count: { count: null } } } }),
      "tasks[0].check.fields.Count: must be text",
    ],
    [
      suiteWith({ values: { count: { from: 1 } } }),
      "tasks[0].values.count: must be a list of choices",
    ],
    [suiteWith({}, { name: "miniwob" }), "name: is reserved"],
    [
      { ...suiteWith({}), tasks: [...suiteWith({}).tasks, ...suiteWith({}).tasks] },
      "tasks[1].name: an earlier task",
    ],
    [suiteWith({ start: "file:///notes.txt" }), "tasks[0].start: is not on the site"],
    [suiteWith({}, { reset: "//other.example/reset" }), "reset: is not on the site"],
    [suiteWith({ start: "/Admin" }, { forbidden: { urls: "/admin" } }), "forbidden URLs"],
    [suiteWith({}, { state: { url: "//other.example/state" } }), "state: is not on the site"],
    [suiteWith({}, { reset: { url: "//other.example/reset" } }), "reset: is not on the site"],
    [suiteWith({}, { state: { url: "/state" }, parallel: 2 }), "parallel: episodes would be"],
    [suiteWith({ values: { item: { query: "items" } } }), "needs the suite's `state`"],
    [[], "suite: must be a group of settings"],
  ])("refuses a mistake, and says where it is (%#)", (document, message) => {
    expect(() => requireReachable(parseSuite(document), origins)).toThrow(message);
  });
});
