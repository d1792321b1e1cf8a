import { at, type Random } from "@tandem/core/common";
import type { ActionType } from "@tandem/core/gui";
import { type Plan, placeOf } from "@tandem/core/planning";
import type { Cell, LogProbabilities } from "./batch.ts";
import type { Card } from "./card.ts";
import type { Draw } from "./draws.ts";
import { type PlannerScene, type Subject, takesValue } from "./features/planner-scene.ts";

/** A plan, and the draws whose log-probabilities add up to its own. */
export interface SampledPlan {
  plan: Plan;
  draws: Draw[];
}

interface Option<Choice> {
  choice: Choice;
  cell: Cell;
}

/** A planner's answer on one screen, read as plans: a subject and type, then a value and a wording. */
export class Policy {
  constructor(
    private readonly card: Card,
    private readonly scene: PlannerScene,
    private readonly logProbability: LogProbabilities,
  ) {}

  /** The likeliest actions, each in its likeliest wording. */
  best(count: number): Plan[] {
    const choices = this.actions().flatMap(({ choice: { subject, type }, cell }) => {
      const chance = Math.exp(this.logProbability(cell));
      if (!takesValue(type)) return [{ subject, type, value: "", probability: chance }];
      // A word that the instruction says twice is one value.
      const chances = new Map<string, number>();
      for (const value of this.values(subject)) {
        chances.set(
          value.choice,
          (chances.get(value.choice) ?? 0) + Math.exp(this.logProbability(value.cell)),
        );
      }
      return [...chances].map(([value, own]) => ({
        subject,
        type,
        value,
        probability: chance * own,
      }));
    });
    return choices
      .sort((a, b) => b.probability - a.probability)
      .slice(0, count)
      .map(({ subject, ...plan }) => {
        const [wording] = this.wordings(subject).sort(
          (a, b) => this.logProbability(b.cell) - this.logProbability(a.cell),
        );
        return {
          ...plan,
          description: wording?.choice ?? "",
          intended: subject.element && placeOf(subject.element),
        };
      });
  }

  /** Nothing when the screen offers no action. */
  sample(temperature: number, random: Random): SampledPlan | undefined {
    const draws: Draw[] = [];
    const draw = <Choice>(options: Option<Choice>[]): Option<Choice> | undefined => {
      const drawn = random.weighted(options, ({ cell }) =>
        Math.exp(this.logProbability(cell) / temperature),
      );
      if (drawn) draws.push({ chosen: drawn.cell, among: options.map(({ cell }) => cell) });
      return drawn;
    };
    const action = draw(this.actions());
    if (!action) return undefined;
    const { subject, type } = action.choice;
    const value = takesValue(type) ? draw(this.values(subject)) : undefined;
    const wording = draw(this.wordings(subject));
    return {
      plan: {
        type,
        value: value?.choice ?? "",
        description: wording?.choice ?? "",
        intended: subject.element && placeOf(subject.element),
      },
      draws,
    };
  }

  private actions(): Option<{ subject: Subject; type: ActionType }>[] {
    return this.scene.subjects.flatMap((subject) =>
      (this.scene.scene.allowed.action[subject.item] ?? []).map((column) => ({
        choice: { subject, type: at(this.card.actionTypes, column) },
        cell: { head: "action", item: subject.item, column },
      })),
    );
  }

  private values({ item, values }: Subject): Option<string>[] {
    return values.map((column) => ({
      choice: at(this.scene.valueTexts, column),
      cell: { head: "value", item, column },
    }));
  }

  private wordings({ item, descriptions }: Subject): Option<string>[] {
    return descriptions.map(({ style, words }) => ({
      choice: words,
      cell: { head: "style", item, column: this.card.styles.indexOf(style) },
    }));
  }
}
