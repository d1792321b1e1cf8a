import type {
  Observation,
  Plan,
  Planner,
  PlanOptions,
  SampledOutput,
  SampleOptions,
} from "@tandem/core/agents";
import { Random, range } from "@tandem/core/common";
import { plannerScene } from "./features/planner-scene.ts";
import type { LoadedModel } from "./inference.ts";
import { Policy } from "./policy.ts";

/** Beside a suggestion of its skills, a planner's less likely plans are an untrained network's noise. */
const LEAST_ALTERNATIVE = 0.01;

export class CompactPlanner implements Planner {
  constructor(private readonly model: LoadedModel) {}

  /** Its skills look for their targets among all elements, and its network ranks them down itself. */
  get readsWholeScreen(): boolean {
    return this.model.card.skillSet !== undefined;
  }

  async plan(
    observations: readonly Observation[],
    { count, sampling }: PlanOptions,
  ): Promise<Plan[][]> {
    const random = new Random("plans", sampling?.seed ?? "");
    const least = this.model.card.skillSet ? LEAST_ALTERNATIVE : 0;
    const plans: Plan[][] = [];
    for (const observation of observations) {
      const policy = await this.policyOn(observation);
      plans.push(
        sampling
          ? range(count).flatMap(() => policy.sample(sampling.temperature, random)?.plan ?? [])
          : policy
              .best(count)
              .filter(({ probability = 1 }, rank) => rank === 0 || probability >= least),
      );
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
