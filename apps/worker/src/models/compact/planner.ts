import { at } from "@tandem/core/common";
import type { ActionType } from "@tandem/core/gui";
import {
  type Observation,
  type Plan,
  type Planner,
  type PlanOptions,
  placeOf,
} from "@tandem/core/planning";
import { plannerScene, type Subject, takesValue } from "./features/planner-scene.ts";
import type { LoadedModel } from "./inference.ts";

/** Chooses a subject, an action type and a value, and then how to describe the subject. */
export class CompactPlanner implements Planner {
  constructor(private readonly model: LoadedModel) {}

  async plan(observations: readonly Observation[], { count }: PlanOptions): Promise<Plan[][]> {
    const plans: Plan[][] = [];
    for (const observation of observations) plans.push(await this.best(observation, count));
    return plans;
  }

  private async best(observation: Observation, count: number): Promise<Plan[]> {
    const { card } = this.model;
    const { scene, subjects, valueTexts } = plannerScene(observation, card);
    const logProbability = await this.model.read(scene);

    const choices: { subject: Subject; type: ActionType; value: string; score: number }[] = [];
    for (const subject of subjects) {
      const { item } = subject;
      for (const type of subject.types) {
        const score = logProbability({
          head: "action",
          item,
          column: card.actionTypes.indexOf(type),
        });
        if (!takesValue(type)) {
          choices.push({ subject, type, value: "", score });
          continue;
        }
        // A word that the instruction says twice is one value.
        const chances = new Map<string, number>();
        for (const column of subject.values) {
          const value = at(valueTexts, column);
          chances.set(
            value,
            (chances.get(value) ?? 0) + Math.exp(logProbability({ head: "value", item, column })),
          );
        }
        for (const [value, chance] of chances)
          choices.push({ subject, type, value, score: score + Math.log(chance) });
      }
    }

    return choices
      .sort((a, b) => b.score - a.score)
      .slice(0, count)
      .map(({ subject: { item, element, descriptions }, type, value, score }) => {
        const [description] = descriptions
          .map(({ style, words }) => ({
            words,
            score: logProbability({ head: "style", item, column: card.styles.indexOf(style) }),
          }))
          .sort((a, b) => b.score - a.score);
        return {
          type,
          value,
          description: description?.words ?? "",
          intended: element && placeOf(element),
          probability: Math.exp(score),
        };
      });
  }
}
