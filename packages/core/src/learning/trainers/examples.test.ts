import { expect, it } from "vitest";
import { observeSteps } from "../../agents/index.ts";
import { Random } from "../../common/index.ts";
import { defaultPrompt } from "../../llm/index.ts";
import {
  criticExamples,
  drawInTurn,
  grounderExamples,
  isShowable,
  plannerExamples,
} from "./examples.ts";

const prompt = (role) => defaultPrompt(role, { dialect: "qwen2-vl" });
const elements = [{ id: "1", role: "button", text: "Go", box: [100, 0, 200, 50] }];
const action = { type: "click", element: "1" };
const screen = { width: 200, height: 100, image: "blob", elements };
const [observed] = observeSteps([{ episode: "e", index: 0, instruction: "Go on", screen, action }]);
const answers = (examples) => examples.map(({ answer }) => answer);

it("teaches each verified wording, and without a list of plans the plainest", () => {
  const plans = ["the right button", "the green one"].map((description) => ({ description }));
  expect(answers(plannerExamples(prompt("planner"), observed))).toEqual([
    '<plan>"Go"</plan><type>click</type><value></value>',
  ]);
  expect(plannerExamples(prompt("planner"), { ...observed, plans: [] })).toEqual([]);
  const examples = grounderExamples(prompt("grounder"), { ...observed, plans });
  expect(answers(examples)).toEqual(["(750,250)", "(750,250)"]);
  expect(examples[1].messages().at(-1).text).toContain("the green one");
});

it("shows no step without its screenshot, or with its target outside the tile", () => {
  const showing = (change) =>
    isShowable(prompt("planner"), {
      ...observed,
      observation: { screen: { ...screen, ...change } },
    });
  expect([{}, { image: undefined }, { tile: [0, 50, 200, 100] }].map(showing)).toEqual([
    true,
    false,
    false,
  ]);
});

it("corrects a wrong action with one that was labelled right", () => {
  const labels = [
    { action: { type: "back" }, right: false },
    { action, right: true },
  ];
  expect(answers(criticExamples(prompt("critic"), { ...observed, labels }, []))).toEqual([
    expect.stringMatching(/^No\n<type>click<.*\(750,250\)/),
    "Yes",
  ]);
});

it("draws from piles in turn, and goes through each before repeating", () => {
  const drawn = drawInTurn([["a"], [], [1, 2, 3]], 6, new Random(0));
  expect(drawn.filter((_, place) => place % 2 === 0)).toEqual(["a", "a", "a"]);
  expect(drawn.filter((_, place) => place % 2 === 1).sort()).toEqual([1, 2, 3]);
});
