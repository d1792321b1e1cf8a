import { decide, observeSteps } from "@tandem/core/agents";
import { mean, Random, range } from "@tandem/core/common";
import { actionKey, placeOf } from "@tandem/core/gui";
import { endsOf } from "@tandem/core/heuristics";
import { describe, expect, it } from "vitest";
import { fineTune } from "./fine-tune.ts";
import { LoadedModel } from "./inference.ts";
import { createModel, toOnnx } from "./model.ts";
import { CompactPlanner } from "./planner.ts";

const size = { width: 400, height: 400 };
const stacked = (elements) =>
  elements.map((each, row) => ({
    id: String(row),
    box: [10, 60 * row, 110, 60 * row + 20],
    ...each,
  }));
const word = (random) =>
  range(7)
    .map(() => random.pick([..."abcdefghiklmnoprstuvw"]))
    .join("");
const colours = { red: "#ff0000", blue: "#0000ff", green: "#008000", yellow: "#ffff00" };

const tasks = {
  gestures(random) {
    const elements = stacked(range(4).map(() => ({ role: "text", text: word(random) })));
    const [card, column] = random.shuffled(elements);
    const ends = endsOf({ way: "onto", element: column }, card.box, size);
    const action = { type: "drag", ...ends };
    return { instruction: `Move ${card.text} onto ${column.text}`, elements, action };
  },
  copying(random) {
    const cells = range(4).map(() => ({ role: "cell", text: word(random) }));
    const elements = stacked([...cells, { role: "textbox", states: ["editable"] }]);
    const key = 2 * random.below(2);
    const action = { type: "type", text: cells[key + 1].text, ...placeOf(elements[4]) };
    return { instruction: `Enter the value of ${cells[key].text}`, elements, action };
  },
  cues(random) {
    const names = random.shuffled(Object.keys(colours));
    const elements = stacked(names.map((name) => ({ role: "box", colour: colours[name] })));
    const place = random.below(names.length);
    const action = { type: "click", ...placeOf(elements[place]) };
    return { instruction: `Press the ${names[place]} one`, elements, action };
  },
};

function stepsOf(ability, count, seed) {
  const random = new Random(ability, seed);
  return observeSteps(
    range(count).map((number) => {
      const { elements, ...rest } = tasks[ability](random);
      return { episode: `${number}`, index: 0, screen: { ...size, elements }, ...rest };
    }),
  );
}

async function successAfterTraining(ability, without) {
  const start = createModel("planner", { width: 32, layers: 2, heads: 2, without }, 0);
  const settings = {
    steps: 150,
    batchSize: 16,
    learningRate: 0.005,
    seed: 0,
    onStep: async () => {},
  };
  const { model } = await fineTune(start, stepsOf(ability, 150, 0), settings);
  const planner = new CompactPlanner(await LoadedModel.load(toOnnx(model)));
  const unseen = stepsOf(ability, 60, 1);
  const decisions = await decide({ planner }, unseen);
  return mean(
    unseen.map(({ step }, index) =>
      Number(actionKey(decisions[index].action) === actionKey(step.action)),
    ),
  );
}

describe("a planner that points by itself", () => {
  it.each(Object.keys(tasks))("learns a task that needs %s", async (ability) => {
    expect(await successAfterTraining(ability)).toBeGreaterThan(0.9);
  });

  it.each(["copying", "cues"])("cannot learn it without %s", async (ability) => {
    expect(await successAfterTraining(ability, [ability])).toBeLessThan(0.5);
  });
});
