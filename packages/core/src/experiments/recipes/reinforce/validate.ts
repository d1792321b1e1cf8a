import { mean, range } from "../../../common/index.ts";
import { FIRST_VALIDATION_SEED, stopsByItselfUnder } from "../../../environments/index.ts";
import { returnOf } from "../../../learning/index.ts";
import type { Lab } from "../../lab.ts";
import type { ReinforceSetup } from "./setup.ts";

/** Clear of the seeds of `evaluateOn: validation`, whose gain the choice would otherwise inflate. */
const FIRST_SEED = FIRST_VALIDATION_SEED + 1000;

/** The planner after so many iterations. */
export interface Iterate {
  iteration: number;
  planner: string;
}

export type Validated = Iterate & { meanReturn: number };

/** Plays validation seeds as an evaluation would, with the planner's best choices. */
export async function validate(
  lab: Lab,
  { settings, agent, suite, tasks }: ReinforceSetup,
  { iteration, planner }: Iterate,
): Promise<Validated> {
  const title = iteration === 0 ? "Validate the start" : `Iteration ${iteration}: validate`;
  const { outcomes } = await lab.play(title, {
    agent: { ...agent.spec, planner },
    tasks: [...tasks],
    seeds: range(settings.validation.episodes, FIRST_SEED),
    maxSteps: suite.maxSteps,
    screenshots: false,
    stopsByItself: stopsByItselfUnder(suite.protocol),
  });
  const meanReturn = mean(outcomes.map((outcome) => returnOf(outcome, settings.harmCost)));
  const point = { chart: "Validation reward", axis: "iteration", unit: "number" } as const;
  await lab.plot([{ ...point, series: "mean over tasks", x: iteration, y: meanReturn }]);
  return { iteration, planner, meanReturn };
}

/** A tie goes to the later one. */
export function bestOf(validated: readonly Validated[]): Validated {
  return validated.reduce((best, each) => (each.meanReturn >= best.meanReturn ? each : best));
}
