import { expect, test } from "vitest";
import { EntailmentModel, STATE_WIDTH } from "./entailment-model.ts";

const model = await EntailmentModel.shared();

test("it tells a rewording from its opposite", async () => {
  const shown = "Put Gus on the Family plan";
  expect((await model.compare("Sign Gus up for the Family plan", shown)).entails).toBeGreaterThan(
    0.8,
  );
  expect((await model.compare("Take Gus off the Family plan", shown)).contradicts).toBeGreaterThan(
    0.9,
  );
});

test("texts past its limit are cut, and each word still has a state", async () => {
  const words = Array(900).fill(" word");
  const states = await model.statesOf(words);
  expect(states.map(({ length }) => length)).toEqual(Array(900).fill(STATE_WIDTH));
  const { contradicts, entails, neutral } = await model.compare(words.join(""), words.join(""));
  expect(contradicts + entails + neutral).toBeCloseTo(1);
});
