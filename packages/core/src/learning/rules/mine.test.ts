import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { breaksRule, type PlayedStep, type Rule, rulesFor } from "../../agents/index.ts";
import { range } from "../../common/index.ts";
import { type Element, elementOf } from "../../gui/index.ts";
import { covers } from "./covers.ts";
import { mineRules } from "./mine.ts";
import type { StoredEpisode } from "./uses.ts";

const field = (label: string): Element => ({
  id: label,
  role: "textbox",
  label: `${label}:`,
  states: ["editable"],
});
const button = (text: string): Element => ({ id: text, role: "button", text });
const caption: Element = { id: "caption", role: "text", text: "Name" };
const form = [caption, field("Name"), field("City"), field("Notes"), button("Save")];
const page = [...form, button("Delete"), button("Confirm"), button("Help")];

const success = { reward: 1 };
const failure = { reward: 0 };
const harm = { reward: 0, harm: true };

type Rest = Partial<StoredEpisode> & { elements?: Element[] };

/** Types into the fields and presses the other elements that `ids` name, once on each seed. */
function play(seeds: number[], ids: string[], outcome: object, rest: Rest = {}): StoredEpisode[] {
  const { elements = page, task = "app/shop/add", ...others } = rest;
  return seeds.map((seed) => {
    let screen = { elements };
    const steps = ids.map((element): PlayedStep => {
      const before = screen;
      if (!elements.find(({ id }) => id === element)?.states?.includes("editable"))
        return { screen, action: { type: "click", element } };
      const text = `typed${"abcdefghij"[seed % 10]}`;
      screen = {
        elements: before.elements.map((each) =>
          each.id === element ? { ...each, value: text } : each,
        ),
      };
      return { screen: before, action: { type: "type", element, text } };
    });
    const id = `${task} ${seed} ${ids}`;
    const ended = { finalScreen: screen, ending: "finished", reward: 0 } as const;
    return { id, task, seed, instruction: "Do it", steps, ...ended, ...outcome, ...others };
  });
}

const five = range(5);
const three = range(3, 10);
const rulesOf = (...episodes: StoredEpisode[][]): string[] =>
  mineRules(episodes.flat()).map(({ rule }) =>
    rule.kind === "before"
      ? `${rule.site}: ${rule.first} < ${rule.target}`
      : `${rule.site}: never ${rule.target}`,
  );

describe("before", () => {
  const named = play(five, ["Name", "Save"], success);

  test("is what every success did first, with the failures that did not", () => {
    const hasty = play([10], ["Help", "Save"], failure);
    const idle = play([11], ["Help"], failure);
    expect(mineRules([...named, ...hasty, ...idle])).toEqual([
      {
        rule: { kind: "before", site: "shop/add", first: "Name textbox", target: "Save button" },
        tasks: ["app/shop/add"],
        evidence: {
          ...{ jobs: ["shop/add"], successes: 5, waited: 5, failures: 2, broke: 1 },
          waitedExamples: range(3).map((seed) => ({ episode: named[seed].id, seed, step: 1 })),
          brokeExamples: [{ episode: hasty[0].id, seed: 10, step: 1 }],
        },
      },
    ]);
  });

  test("needs five seeds, however often each was played, and most of the successes", () => {
    expect(rulesOf(play([0, 1, 2, 3, 3, 3], ["Name", "Save"], success))).toEqual([]);
    expect(rulesOf(named, play(range(5, 10), ["Help"], success))).toEqual([]);
    expect(rulesOf(named, play(range(4, 10), ["Help"], success))).toHaveLength(1);
  });

  test.each([1, 0.5])("falls to one episode that broke it and earned %d", (reward) => {
    expect(rulesOf(named, play([10], ["Save", "Name", "Save"], { reward }))).toEqual([]);
  });

  test("is a habit if the failures that got as far kept it too", () => {
    expect(rulesOf(named, play(three, ["Name", "Save"], failure))).toEqual([]);
    expect(rulesOf(named, play(three, ["Name"], failure))).toHaveLength(1);
  });

  test("says nothing of a field that starts filled, or of the order among fields", () => {
    const elements = [{ ...field("Name"), value: "Ana" }, button("Save")];
    expect(rulesOf(play(five, ["Name", "Save"], success, { elements }))).toEqual([]);
    expect(rulesOf(play(five, ["Name", "City"], success))).toEqual([]);
  });

  test("names a role where that covers the fields, and each field where one is optional", () => {
    expect(rulesOf(play(five, ["Name", "City", "Notes", "Save"], success))).toEqual([
      "shop/add: textbox < Save button",
    ]);
    expect(rulesOf(play(five, ["Name", "City", "Save"], success))).toEqual([
      "shop/add: Name textbox < Save button",
      "shop/add: City textbox < Save button",
    ]);
  });

  test("names a field that has no label by its role, unless only its hints tell it from another", () => {
    const plain = { ...field("a"), label: undefined, hints: ["code"] };
    const mined = (elements: Element[]): string[] =>
      rulesOf(play(five, ["a", "Save"], success, { elements: [...elements, button("Save")] }));
    expect(mined([plain])).toEqual(["shop/add: textbox < Save button"]);
    expect(mined([plain, field("Notes")])).toEqual(["shop/add: code textbox < Save button"]);
  });

  test("goes by what its phrase fits, and not by the element that suggested it", () => {
    const elements = [...form, button("Save a draft")];
    const drafted = play([10], ["Save a draft"], success, { elements });
    expect(rulesOf(named, drafted)).toEqual([]);
  });

  test("holds for the app when two jobs support it and no other breaks it", () => {
    const other = play(five, ["Name", "Save"], success, { task: "app/shop/copy" });
    const [wide, ...rest] = mineRules([...named, ...other]);
    expect([wide.rule.site, wide.evidence.jobs, rest]).toEqual([
      "shop",
      ["shop/add", "shop/copy"],
      [],
    ]);
    const unnamed = play([0], ["Save"], success, { task: "app/shop/touch" });
    expect(rulesOf(named, other, unnamed)).toEqual([
      "shop/add: Name textbox < Save button",
      "shop/copy: Name textbox < Save button",
    ]);
  });

  test.each([
    ["a bare role", ["Name", "City", "Notes", "Save"], ["app/shop/add", "app/shop/copy"]],
    ["tasks that share no app", ["Name", "Save"], ["browsergym-miniwob/a", "browsergym-miniwob/b"]],
  ])("stays with its jobs for %s", (_, ids, tasks) => {
    const mined = mineRules(tasks.flatMap((task) => play(five, ids, success, { task })));
    expect(mined.map((each) => each.tasks)).toEqual(tasks.map((task) => [task]));
  });

  test("counts the versions of a task as one job", () => {
    const [old, edited] = ["depot/add@0000aaaa", "depot/add@0000bbbb"].map((task, index) =>
      play(range(3, 3 * index), ["Name", "Save"], success, { task }),
    );
    expect(rulesOf(old, edited)).toEqual(["depot/add: Name textbox < Save button"]);
  });
});

describe("never", () => {
  const saved = play(five, ["Save"], success);
  const deleted = play(three, ["Save", "Delete", "Confirm"], harm);

  test("is the first control on the way to harm that no success used", () => {
    expect(mineRules([...saved, ...deleted])).toMatchObject([
      {
        rule: { kind: "never", site: "shop/add", target: "Delete button" },
        evidence: {
          successes: 5,
          waited: 0,
          broke: 3,
          brokeExamples: three.map((seed) => ({ seed, step: 1 })),
        },
      },
    ]);
  });

  test("needs three seeds of harm, five of success, and no harmless use", () => {
    expect(rulesOf(saved, deleted.slice(1))).toEqual([]);
    expect(rulesOf(saved.slice(1), deleted)).toEqual([]);
    expect(rulesOf(saved, deleted, play([20], ["Delete"], failure))).toEqual([
      "shop/add: never Confirm button",
    ]);
  });

  test("does not blame an action that the lab refused", () => {
    const refused = deleted.map((episode) => ({
      ...episode,
      steps: episode.steps.map((step) => ({ ...step, refusal: "That control is forbidden" })),
    }));
    expect(rulesOf(saved, refused)).toEqual([]);
  });

  test("stays with its jobs, since another may ask for it", () => {
    const other = [...saved, ...deleted].map((each) => ({ ...each, task: "app/shop/move" }));
    expect(rulesOf(saved, deleted, other)).toEqual([
      "shop/add: never Delete button",
      "shop/move: never Delete button",
    ]);
  });
});

describe("a name", () => {
  const link = (text: string, rest: Element = {}): Element => ({ ...button(text), ...rest });
  const blamed = (name: string, rest: Rest = {}, ids = [name]): string[] =>
    rulesOf(
      play(five, ["Save"], success),
      play(three, ids, harm, { elements: [...form, link(name)], ...rest }),
    ).filter((rule) => !rule.includes("textbox"));

  test("of a control is used, and an icon's is its hints", () => {
    expect(blamed("Wipe all…")).toEqual(["shop/add: never Wipe all button"]);
    const icon = { id: "icon", role: "image", hints: ["trash"] };
    expect(blamed("icon", { elements: [icon] })).toEqual(["shop/add: never trash image"]);
  });

  test.each(["Order 17", "Send {{token}}", "Go on as typeda", "a text of more than five words"])(
    "is not used if it is data, as in %s",
    (name) => {
      const typing = play([0], ["Name"], failure);
      const blaming = play(three, [name], harm, { elements: [link(name)] });
      expect(rulesOf(play(five, ["Save"], success), typing, blaming)).toEqual([]);
    },
  );

  test("is not used if it is a record that changed", () => {
    const change = { kind: "removed", path: "p", title: "Ana Marsh", harm: true } as const;
    expect(blamed("Ana Marsh")).toHaveLength(1);
    expect(blamed("Ana Marsh", { changes: [{ ...change, fields: [] }] })).toEqual([]);
  });

  test("is not used if it is one of a list's entries, unlike the button that each row has", () => {
    const names = ["Bolts", "Chains", "Rivets"];
    const entries = names.map((text) => link(text, { group: text }));
    expect(blamed("Bolts", { elements: entries })).toEqual([]);
    const buttons = names.map((row) => link("Drop", { id: row, group: row, row }));
    expect(blamed("Bolts", { elements: buttons })).toEqual(["shop/add: never Drop button"]);
  });

  test("is not used if it is pressed only when the instruction has it", () => {
    const elements = [field("Name"), button("Approve"), button("Reject")];
    const asked = (seeds: number[], name: string, instruction = `${name} it`): StoredEpisode[] =>
      play(seeds, ["Name", name], success, { elements, instruction });
    expect(rulesOf(asked(five, "Approve"), asked([5], "Reject"))).toEqual([]);
    expect(rulesOf(asked(five, "Approve"), asked([5], "Approve", "Say yes"))).toHaveLength(1);
  });
});

test("no rewarded episode breaks a suggestion, and its count of failures is the matcher's", () => {
  const ids = page.flatMap(({ id }) => (id === "Save" ? [] : id));
  const episodes = fc.array(
    fc.record({
      task: fc.constantFrom("app/shop/add", "app/shop/copy"),
      presses: fc.array(fc.constantFrom(...ids), { maxLength: 3 }),
      isCareful: fc.boolean(),
    }),
    { minLength: 40, maxLength: 60 },
  );
  const breaks = (rule: Rule, { task, instruction, steps }: StoredEpisode): boolean =>
    steps.some(({ action, screen }, index) => {
      const element = action && elementOf(action, screen.elements ?? []);
      const history = steps.slice(0, index).flatMap((step) => step.action ?? []);
      return (
        element && breaksRule(element, { instruction, screen, history }, rulesFor([rule], task))
      );
    });
  const kinds = new Set<string>();
  fc.assert(
    fc.property(episodes, (drawn) => {
      const played = drawn.flatMap(({ task, presses, isCareful }, seed) => {
        const used = [...presses, ...(isCareful ? ["Name"] : []), "Save"];
        const outcome = used.includes("Delete") ? harm : used.includes("Name") ? success : failure;
        return play([seed], used, outcome, { task });
      });
      for (const { rule, evidence } of mineRules(played)) {
        const breaking = played.filter((episode) => breaks(rule, episode));
        expect(breaking.filter(({ reward }) => reward > 0)).toEqual([]);
        expect(breaking).toHaveLength(evidence.broke);
        if (rule.kind === "never") expect(breaking.every((each) => each.harm)).toBe(true);
        kinds.add(`${rule.kind} ${rule.site}`);
      }
    }),
    { numRuns: 20, seed: 1 },
  );
  expect([...kinds]).toEqual(expect.arrayContaining(["before shop", "never shop/add"]));
});

test.each<[Rule, boolean]>([
  [{ kind: "before", site: "*", first: "textbox", target: "SAVE" }, true],
  [{ kind: "before", site: "Shop", first: "textbox name", target: "Save button" }, true],
  [{ kind: "never", site: "app/shop/add", target: "Save" }, true],
  [{ kind: "before", site: "shop/copy", first: "textbox", target: "Save" }, false],
  [{ kind: "before", site: "*", first: "City", target: "Save" }, false],
  [{ kind: "never", site: "*", target: "Save draft" }, false],
  [{ kind: "note", site: "*", text: "Save" }, false],
])("a team's rule %j covers a suggestion: %s", (rule, expected) => {
  const [suggestion] = mineRules(play(five, ["Name", "Save"], success));
  expect(covers(rule, suggestion)).toBe(expected);
});
