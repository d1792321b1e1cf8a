import type { Episode, PlayedStep } from "@tandem/core/agents";
import { at, type Random, range } from "@tandem/core/common";
import type { CurvePoint } from "@tandem/core/experiments";
import type { Action, Step } from "@tandem/core/gui";
import { type OfflineScore, StepScorer } from "@tandem/core/scoring";

// Generated load, in the shapes of real records. No agent played any of it.

export const STEPS_AN_EPISODE = 10;
const STEPS_A_SPLIT = 4000;
const POINTS_A_CURVE = 50;

const buttons = range(4).map((row) => ({
  id: String(row),
  role: "button",
  text: `Button ${row}`,
  box: [10, 20 * row, 90, 20 * row + 18] satisfies [number, number, number, number],
}));
const screen = { width: 160, height: 210, elements: buttons };
const press = (row: number): Action => ({ type: "click", point: [50, 20 * row + 9] });

export function episodeOf(random: Random, task: string, seed: number, skill: number): Episode {
  const steps = range(STEPS_AN_EPISODE).map((): PlayedStep => {
    const row = random.below(buttons.length);
    const description = at(buttons, row).text;
    const plan = { type: "click", description, value: "", probability: random.next() } as const;
    return { screen, plan, action: press(row) };
  });
  const reward = Number(random.next() < skill);
  const instruction = `Generated load ${seed}`;
  return { task, seed, instruction, steps, finalScreen: screen, ending: "checked", reward };
}

export const recordedSteps = range(STEPS_A_SPLIT).map(
  (number): Step => ({
    episode: `e${Math.floor(number / 8)}`,
    index: number % 8,
    instruction: "Training loss",
    tags: { site: `site-${Math.floor(number / 8) % 40}` },
    screen,
    action: press(0),
    target: { boxes: [at(buttons, 0).box] },
  }),
);

export function offlineScoreOf(random: Random, skill: number): OfflineScore {
  const predictions = recordedSteps.map(({ episode, index }) => ({
    episode,
    index,
    action: press(random.next() < skill ? 0 : 1),
  }));
  const scorer = new StepScorer("tandem", predictions);
  for (const step of recordedSteps) scorer.add(step);
  return scorer.finish();
}

export function curvesOf(random: Random): CurvePoint[] {
  return ["planner", "grounder"].flatMap((series) =>
    range(POINTS_A_CURVE).map((x) => ({
      chart: "Training loss",
      series,
      axis: "step",
      unit: "number",
      x,
      y: random.next(),
    })),
  );
}
