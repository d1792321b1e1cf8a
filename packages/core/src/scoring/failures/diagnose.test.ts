import { describe, expect, it } from "vitest";
import { diagnose, firstDifference } from "./diagnose.ts";
import { traceOf } from "./trace.ts";

const elements = ["name", "town", "terms", "submit"].map((id, row) => ({
  id,
  box: [0, row * 30, 100, row * 30 + 20],
}));
const screen = { elements };
const click = (element) => ({ type: "click", element });
const type = (element, text) => ({ type: "type", element, text });

function trace(actions, ending = "checked", last = []) {
  const steps = [...actions.map((action) => ({ action, screen })), ...last];
  return traceOf({ steps, finalScreen: screen, ending, reward: 0 });
}

const [name, town, submit] = [type("name", "Ada"), type("town", "Bath"), click("submit")];
const solved = trace([name, town, submit]);

describe("beside a solved episode", () => {
  it.each([
    ["wrong-type", 0, [click("name"), town, submit]],
    ["wrong-place", 1, [name, type("terms", "Bath"), submit]],
    ["wrong-value", 1, [name, type("town", "York"), submit]],
    ["wrong-place", 2, [name, town, click("terms")]],
  ])("finds %s at step %i", (cause, step, actions) => {
    expect(diagnose(trace(actions), solved)).toEqual({ cause, step, referenceStep: step });
  });

  it("lets fields be filled in another order", () => {
    expect(diagnose(trace([town, type("name", "Eve"), submit]), solved)).toEqual({
      cause: "wrong-value",
      step: 1,
      referenceStep: 0,
    });
  });

  it("takes any point of the solved episode's element as its place", () => {
    const pointed = { type: "type", point: [99, 1], text: "Eve" };
    expect(diagnose(trace([pointed]), solved).cause).toBe("wrong-value");
  });

  it.each([
    ["submits", [name, submit], "checked"],
    ["says that it is done", [name, { type: "finish", status: "done" }], "finished"],
    ["has no action left", [name], "stuck"],
  ])("sees that it %s with work left", (_, actions, ending) => {
    expect(diagnose(trace(actions, ending), solved)).toEqual({
      cause: "stopped-early",
      step: 1,
      referenceStep: 1,
    });
  });

  it("does not guess when the same actions solved it", () => {
    expect(diagnose(solved, solved)).toMatchObject({ cause: "unknown", step: null });
  });

  it("finds where two episodes part ways", () => {
    expect(firstDifference(trace([name, submit]), solved)).toBe(1);
    expect(firstDifference(trace([name, town]), solved)).toBe(2);
  });
});

describe("by itself", () => {
  it("a wrong action has no known cause", () => {
    expect(diagnose(trace([click("terms")]))).toMatchObject({ cause: "unknown", step: null });
  });

  it("going round to the step limit is a loop, from its first repetition", () => {
    const round = [click("terms"), click("name")];
    const looping = trace([town, ...round, ...round, ...round], "step-limit");
    expect(diagnose(looping, solved)).toMatchObject({ cause: "loop", step: 3 });
  });

  it("one action on a screen that keeps changing is no loop", () => {
    const steps = [1, 2, 3, 4].map((count) => ({
      action: click("more"),
      screen: { elements: [{ id: "more", text: `${count}` }] },
    }));
    expect(diagnose(trace([], "step-limit", steps)).cause).toBe("unknown");
  });

  it("an answer that could not be read is unparsable, and a broken page the environment's", () => {
    const unread = trace([name], "stuck", [{ screen, unparsable: "It names no action." }]);
    expect(diagnose(unread, solved)).toMatchObject({ cause: "unparsable", step: 1 });
    expect(diagnose(trace([name], "page-failed"), solved).cause).toBe("environment");
  });
});

it("tells giving up from other failures with no solved episode", () => {
  const ending = (status) => diagnose(trace([name, { type: "finish", status }], "finished"));
  expect(ending("impossible")).toEqual({ cause: "gave-up", step: 1, referenceStep: null });
  expect(ending("done").cause).toBe("unknown");
});
