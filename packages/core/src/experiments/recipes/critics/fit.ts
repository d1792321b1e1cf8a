import type { Guidance } from "../../../agents/index.ts";
import type { Lab } from "../../lab.ts";
import type { InputOf } from "../../operations/operations.ts";
import { giveSkills, takesSkills } from "../skilled-start.ts";
import { logTraining, train } from "../training.ts";
import type { CriticSettings } from "./settings.ts";
import type { CriticSetup } from "./setup.ts";

/** The demonstrations, and the tiers of negatives that the settings ask for. */
export function firstLabels(
  { settings: { negatives }, shown }: CriticSetup,
  moderate: readonly string[],
): string[] {
  const tiers = { easy: shown.easy, hard: shown.hard, moderate };
  return [
    ...(["easy", "hard", "moderate"] as const).flatMap((tier) =>
      negatives.includes(tier) ? tiers[tier] : [],
    ),
    ...shown.demonstrations,
  ];
}

type CriticData = Pick<InputOf<"trainCritic">, "model" | "labels"> &
  Partial<InputOf<"trainCritic">> & {
    /** Further labels, for its skills alone, which need every step of an episode. */
    endorsed?: readonly string[];
  };

/** Beside a planner with skills, a compact critic first gets its own. */
export async function fitCritic(
  lab: Lab,
  title: string,
  { settings, data, rules, starts }: CriticSetup,
  { endorsed = [], ...given }: CriticData,
): Promise<string> {
  const { criticSteps: steps, reinforceSteps, batchSize, seed } = settings;
  const { learningRate } = starts.critic;
  const input = {
    data,
    rules,
    steps,
    reinforceSteps,
    batchSize,
    learningRate,
    seed,
    withoutSites: [],
    ...given,
  };
  const hasSkills = settings.skills && takesSkills(starts.critic);
  const model = hasSkills
    ? await giveSkills(lab, `${title}: its skills`, {
        model: input.model,
        data: input.data,
        labels: [...new Set([...input.labels, ...endorsed])],
        without: input.withoutSites,
        confidence: settings.criticConfidence,
      })
    : input.model;
  if (hasSkills && !settings.trainNetworks) return model;
  const trained = await lab.trainCritic(title, { ...input, model });
  await logTraining(lab, title, input.steps + input.reinforceSteps, trained);
  return trained.model;
}

/** Trains the planner on the actions that are labelled right. */
export async function fitPlanner(
  lab: Lab,
  round: number,
  { settings, starts }: CriticSetup,
  given: Pick<InputOf<"trainCritic">, "model" | "data" | "labels" | "seed">,
): Promise<string> {
  const { skills, plannerSteps: steps, batchSize } = settings;
  const { seed: _, ...source } = given;
  const model = skills
    ? await giveSkills(lab, `Round ${round}: learn the planner's skills`, source)
    : given.model;
  if (skills && !settings.trainNetworks) return model;
  const { learningRate } = starts.planner;
  const training = { ...given, model, steps, batchSize, learningRate };
  return train(lab, `Round ${round}: train the planner`, training);
}

/** A critic that has learned from a planner's unsure tries may overrule its doubts. */
export const unsureOf = ({ skills }: CriticSettings): Pick<Guidance, "unsure"> =>
  skills ? { unsure: true } : {};
