import {
  CompactCritic,
  CompactGrounder,
  type CompactModel,
  CompactPlanner,
  fineTune,
  LoadedModel,
  learnSkills,
  toOnnx,
  withFeatures,
  withSkills,
} from "@tandem/compact";
import { type Agent, decide, type Observation, type ObservedStep } from "@tandem/core/agents";
import { at, mean, Random, range } from "@tandem/core/common";
import { type Element, placeOf, type Step } from "@tandem/core/gui";
import { withinLiveLimit } from "@tandem/core/heuristics";
import { type Benchmark, median, rounded } from "../benchmark.ts";
import { defaultModel, quickSteps } from "./quick-steps.ts";
import { ROUNDS } from "./rounds.ts";

const TARGET_MS = 15;
const CANDIDATES = 3;
const LARGE = { rows: 100, screens: 30, targetMs: 100 };

/** Training gives the models their vocabularies, without which they would have less to add up. */
async function guidedAgent(steps: readonly ObservedStep[]): Promise<Agent> {
  const brief = { steps: 30, batchSize: 32, learningRate: 0.003, seed: 0, onStep: async () => {} };
  const planner = (await fineTune(defaultModel("planner"), steps, brief)).model;
  const grounder = (await fineTune(defaultModel("grounder"), steps, brief)).model;
  const critic = withFeatures(defaultModel("critic"), planner.card.vocabulary);
  const load = (model: CompactModel): Promise<LoadedModel> => LoadedModel.load(toOnnx(model));
  return {
    planner: new CompactPlanner(await load(planner)),
    grounder: new CompactGrounder(await load(grounder)),
    avoidRepeats: true,
    guidance: {
      critic: new CompactCritic(await load(critic)),
      candidates: CANDIDATES,
      plannerWeight: 1,
      rules: [],
    },
  };
}

/** A table of 500 elements. No two have the same names, so the encoder has met none of them. */
function largeScreen(random: Random): Observation {
  const word = (): string =>
    range(3)
      .map(() => random.pick([..."bdfgklmnprst"]) + random.pick([..."aeiou"]))
      .join("");
  const elements = range(LARGE.rows).flatMap((row) => {
    const name = `${word()} ${word()}`;
    const cells: Element[] = [
      { role: "checkbox", label: "Select", row: name, states: ["clickable"] },
      { role: "link", text: name, states: ["clickable"] },
      { role: "cell", text: word() },
      { role: "cell", text: String(random.below(1000)) },
      { role: "button", text: "Edit", row: name, states: ["clickable"] },
    ];
    return cells.map((cell, column): Element => {
      const [x, y] = [200 * column, 30 * row];
      return { ...cell, id: `${row} ${column}`, group: String(row), box: [x, y, x + 180, y + 24] };
    });
  });
  const instruction = `Edit the record of ${at(elements, 1 + 5 * random.below(LARGE.rows)).text}`;
  return { instruction, history: [], screen: { width: 1280, height: 720, elements } };
}

/** As `learn-app` makes it, from five demonstrations of the large screens' job. */
async function skilledAgent(): Promise<Agent> {
  const random = new Random("demonstrations");
  const steps = range(5).map((turn): Step => {
    const { instruction, screen } = largeScreen(random);
    const edit = (screen.elements ?? []).filter(
      ({ role, row = "" }) => role === "button" && instruction.endsWith(row),
    );
    const action = { type: "click", ...placeOf(at(edit, 0)) } as const;
    return { episode: String(turn), index: 0, instruction, screen, action };
  });
  const model = withSkills(defaultModel("planner"), (await learnSkills(steps)).skills, 0.5);
  return {
    planner: new CompactPlanner(await LoadedModel.load(toOnnx(model))),
    avoidRepeats: false,
  };
}

/** An agent decides twice on each large screen: its texts and the instruction are new, and then cached. */
async function onLargeScreens(
  { guidance: _, ...models }: Agent,
  random: Random,
): Promise<Record<"newTextsMs" | "cachedMs", number>> {
  const agent = { ...models, view: withinLiveLimit };
  const [fresh, cached]: [number[], number[]] = [[], []];
  for (const _screen of range(LARGE.screens)) {
    const observation = largeScreen(random);
    for (const times of [fresh, cached]) {
      const start = performance.now();
      await decide(agent, [{ observation }]);
      times.push(performance.now() - start);
    }
  }
  return { newTextsMs: rounded(median(fresh)), cachedMs: rounded(median(cached)) };
}

/** One guided decision at a time: the plans, their grounding, and the critic's choice. */
export const decision: Benchmark = async () => {
  const steps = await quickSteps();
  const agent = await guidedAgent(steps);
  const times: number[] = [];
  const candidates: number[] = [];
  for (const _round of range(ROUNDS)) {
    for (const step of steps) {
      // A copy, so that nothing that is remembered of a screen serves the next round.
      const observation = structuredClone(step.observation);
      const start = performance.now();
      const [decided] = await decide(agent, [{ observation }]);
      times.push(performance.now() - start);
      candidates.push(decided?.candidates?.length ?? 0);
    }
  }
  const medianMs = rounded(median(times));
  const slow = at(
    times.toSorted((a, b) => a - b),
    Math.floor(0.95 * times.length),
  );
  const misses =
    medianMs > TARGET_MS ? [`a decision took ${medianMs} ms, over ${TARGET_MS} ms`] : [];
  if (median(candidates) < CANDIDATES) misses.push(`most had under ${CANDIDATES} candidates`);
  const large = await onLargeScreens(agent, new Random("large screens"));
  const skilled = await onLargeScreens(await skilledAgent(), new Random("other large screens"));
  for (const [who, { newTextsMs }] of Object.entries({ "a network": large, skills: skilled }))
    if (newTextsMs > LARGE.targetMs)
      misses.push(`on 500 elements ${who} took ${newTextsMs} ms, over ${LARGE.targetMs} ms`);
  return {
    figures: {
      large,
      skilled,
      medianMs,
      p95Ms: rounded(slow),
      decisions: times.length,
      meanCandidates: rounded(mean(candidates)),
    },
    misses,
  };
};
