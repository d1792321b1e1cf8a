import type {
  Observation,
  Plan,
  Planner,
  PlanOptions,
  SampledOutput,
  SampleOptions,
} from "@tandem/core/agents";
import { Random, range } from "@tandem/core/common";
import { elementOf, isGivingUp } from "@tandem/core/gui";
import { describeElements } from "@tandem/core/heuristics";
import { plannerScene } from "./features/planner-scene.ts";
import type { LoadedModel } from "./inference.ts";
import { effectOf, Policy, planFor } from "./policy.ts";
import { SkillLibrary } from "./skills/library.ts";
import type { SkillSet } from "./skills/skill.ts";

/** Beside a suggestion of its skills, a planner's less likely plans are an untrained network's noise. */
const LEAST_ALTERNATIVE = 0.01;

/** Two reasons for giving up are one plan. */
const isAlike = (one: Plan, other: Plan): boolean =>
  effectOf({ ...one, answer: undefined }) === effectOf({ ...other, answer: undefined });

/** Each in the plainest words that fit its element alone. */
async function alternativesOf(skillSet: SkillSet, observation: Observation): Promise<Plan[]> {
  const alternatives = await (await SkillLibrary.of(skillSet)).alternatives(observation);
  const elements = observation.screen.elements ?? [];
  const descriptions = describeElements(elements);
  return alternatives.map(({ action, probability }): Plan => {
    const element = elementOf(action, elements);
    const own = (element && descriptions[elements.indexOf(element)]) ?? [];
    const description = (own.find(({ unique }) => unique) ?? own[0])?.words ?? "";
    return {
      ...planFor(action, element),
      description,
      probability,
      ...(!isGivingUp(action) && { unsure: true }),
    };
  });
}

export class CompactPlanner implements Planner {
  constructor(private readonly model: LoadedModel) {}

  /** Its skills look for their targets among all elements, and its network ranks them down itself. */
  get readsWholeScreen(): boolean {
    return this.model.card.skillSet !== undefined;
  }

  async plan(
    observations: readonly Observation[],
    { count, sampling, unsure }: PlanOptions,
  ): Promise<Plan[][]> {
    const random = new Random("plans", sampling?.seed ?? "");
    const { skillSet } = this.model.card;
    const least = skillSet ? LEAST_ALTERNATIVE : 0;
    const plans: Plan[][] = [];
    for (const observation of observations) {
      const policy = await this.policyOn(observation);
      if (sampling) {
        const { temperature } = sampling;
        plans.push(range(count).flatMap(() => policy.sample(temperature, random)?.plan ?? []));
        continue;
      }
      const own = policy
        .best(count)
        .filter(({ probability = 1 }, rank) => rank === 0 || probability >= least);
      const more = unsure && skillSet ? await alternativesOf(skillSet, observation) : [];
      const fresh = more.filter((plan) => !own.some((other) => isAlike(plan, other)));
      plans.push([...own, ...fresh].slice(0, count));
    }
    return plans;
  }

  async sample(
    observation: Observation,
    { temperature, seed, avoid }: SampleOptions,
  ): Promise<SampledOutput> {
    const policy = await this.policyOn(observation);
    return policy.sampleAction(temperature, new Random("action", seed), avoid) ?? {};
  }

  private async policyOn(observation: Observation): Promise<Policy> {
    const { model } = this;
    const scene = await plannerScene(observation, model.card);
    return new Policy(model.card, scene, await model.read(model.encode(scene.scene)));
  }
}
