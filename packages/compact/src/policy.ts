import { type Plan, toAction } from "@tandem/core/agents";
import { at, groupBy, type Random, range, sum } from "@tandem/core/common";
import {
  type Action,
  type ActionType,
  actionKey,
  actionValue,
  type Element,
  placeOf,
} from "@tandem/core/gui";
import { endsOf } from "@tandem/core/heuristics";
import type { Cell, LogProbabilities } from "./batch.ts";
import type { Card } from "./card.ts";
import { type Draw, type Outcome, TemperedPolicy } from "./draws.ts";
import type { PlannerScene, Subject } from "./features/planner-scene.ts";
import { takesValue, type Value } from "./features/values.ts";

/** A plan, and the draws whose log-probabilities add up to its own. */
export interface SampledPlan {
  plan: Plan;
  draws: Draw[];
}

interface Option<Choice> {
  choice: Choice;
  cell: Cell;
}

/** A subject and type with its value, if it takes one. The plan has no wording. */
interface WholeAction {
  subject: Subject;
  plan: Plan;
  outcome: Outcome;
}

/** Equal for plans that do the same, however they are worded. */
export const effectOf = ({ type, value, answer, intended, intendedEnd }: Plan): string =>
  JSON.stringify([type, value, answer, intended?.element, intended?.point, intendedEnd?.point]);

/** The plan that comes to an action of its skills, but for its wording. */
export function planFor(action: Action, target?: Element): Omit<Plan, "description"> {
  const answer = action.type === "finish" ? action.text : undefined;
  return {
    type: action.type,
    value: actionValue(action),
    intended: target && placeOf(target),
    ...(answer !== undefined && { answer }),
  };
}

function drawOf(plan: Plan, actions: readonly WholeAction[]): Draw {
  const effect = effectOf(plan);
  const chosen = actions.filter(
    (each) => each.plan.value === plan.value && effectOf(each.plan) === effect,
  );
  if (chosen.length === 0) throw new Error(`The planner cannot have drawn ${effect} on its screen`);
  const outcomes = (own: readonly WholeAction[]): Outcome[] => own.map(({ outcome }) => outcome);
  return { chosen: outcomes(chosen), among: outcomes(actions) };
}

const choosesValue = ({ suggested }: Subject, type: ActionType): boolean =>
  !suggested && takesValue(type);

/** A planner's answer on one screen, read as plans: a subject and type, then a value and a wording. */
export class Policy {
  constructor(
    private readonly card: Card,
    private readonly scene: PlannerScene,
    private readonly logProbability: LogProbabilities,
  ) {}

  /** The likeliest actions, each in its likeliest wording. */
  best(count: number): Plan[] {
    const chanceOf = ({ cell }: Option<unknown>): number => Math.exp(this.logProbability(cell));
    const actions = this.actions()
      .map((option) => ({ ...option.choice, chance: chanceOf(option) }))
      .sort((a, b) => b.chance - a.chance);
    let best: { subject: Subject; type: ActionType; value?: Value; probability: number }[] = [];
    for (const { subject, type, chance } of actions) {
      if (chance <= (best[count - 1]?.probability ?? -1)) break;
      // A text that stands in two places is one value.
      const alike = groupBy(
        choosesValue(subject, type) ? this.values(subject) : [],
        ({ choice }) => (choice.stroke || choice.within ? choice : choice.text),
      );
      const own = [...alike.values()].map((options) => ({
        subject,
        type,
        value: at(options, 0).choice,
        probability: chance * sum(options.map(chanceOf)),
      }));
      best = [
        ...best,
        ...(choosesValue(subject, type) ? own : [{ subject, type, probability: chance }]),
      ]
        .sort((a, b) => b.probability - a.probability)
        .slice(0, count);
    }
    return best.map(({ subject, type, value, probability }) => ({
      ...this.planOf(subject, type, value, this.likeliestWording(subject)),
      probability,
    }));
  }

  /** Nothing when the screen offers no action. */
  sample(temperature: number, random: Random): SampledPlan | undefined {
    const draws: Draw[] = [];
    const draw = <Choice>(options: Option<Choice>[]): Option<Choice> | undefined => {
      const drawn = random.weighted(options, ({ cell }) =>
        Math.exp(this.logProbability(cell) / temperature),
      );
      if (drawn) draws.push({ chosen: [[drawn.cell]], among: options.map(({ cell }) => [cell]) });
      return drawn;
    };
    const action = draw(this.actions());
    if (!action) return undefined;
    const { subject, type } = action.choice;
    const value = choosesValue(subject, type) ? draw(this.values(subject)) : undefined;
    const wording = draw(this.wordings(subject));
    return { plan: this.planOf(subject, type, value?.choice, wording?.choice), draws };
  }

  /**
   * One draw among the whole actions that are not to be avoided, in its likeliest wording. Nothing
   * when the screen offers no action.
   */
  sampleAction(
    temperature: number,
    random: Random,
    avoid: ReadonlySet<string>,
  ): { plan: Plan; logProbability: number } | undefined {
    const actions = this.wholeActions(avoid);
    if (actions.length === 0) return undefined;
    const tempered = new TemperedPolicy(this.logProbability, temperature);
    const chances = tempered.chancesOf(actions.map(({ outcome }) => outcome));
    const index = random.weighted(range(actions.length), (each) => at(chances, each));
    const { subject, plan } = at(actions, index ?? 0);
    const logProbability = tempered.logProbabilityOf([drawOf(plan, actions)]);
    const description = this.likeliestWording(subject);
    return {
      plan: { ...plan, description, probability: Math.exp(logProbability) },
      logProbability,
    };
  }

  /** Finds the draw by which `sampleAction` came to a plan. */
  drawsAvoiding(avoid: ReadonlySet<string>): (plan: Plan) => Draw {
    const actions = this.wholeActions(avoid);
    return (plan) => drawOf(plan, actions);
  }

  /** All of them, if all are to be avoided. */
  private wholeActions(avoid: ReadonlySet<string>): WholeAction[] {
    const all = this.actions().flatMap(({ choice: { subject, type }, cell }): WholeAction[] =>
      choosesValue(subject, type)
        ? this.values(subject).map((value) => ({
            subject,
            plan: this.planOf(subject, type, value.choice),
            outcome: [cell, value.cell],
          }))
        : [{ subject, plan: this.planOf(subject, type), outcome: [cell] }],
    );
    if (avoid.size === 0) return all;
    const fresh = all.filter(({ plan }) => {
      const action = toAction(plan, plan.intended);
      return action && !avoid.has(actionKey(action));
    });
    return fresh.length > 0 ? fresh : all;
  }

  private likeliestWording(subject: Subject): string {
    const { logProbability } = this;
    const [best] = this.wordings(subject).sort(
      (a, b) => logProbability(b.cell) - logProbability(a.cell),
    );
    return best?.choice ?? "";
  }

  private planOf(
    { element, suggested }: Subject,
    type: ActionType,
    value?: Value,
    description = "",
  ): Plan {
    if (suggested) return { ...planFor(suggested, element), description };
    const target = element ?? value?.within;
    const plan = {
      type,
      value: value?.text ?? "",
      description,
      intended: target && placeOf(target),
    };
    if (!value?.stroke || !element?.box) return plan;
    const { point, to } = endsOf(value.stroke, element.box, this.scene.screen);
    return { ...plan, intended: { ...plan.intended, point }, intendedEnd: { point: to } };
  }

  private actions(): Option<{ subject: Subject; type: ActionType }>[] {
    return this.scene.subjects.flatMap((subject) =>
      (this.scene.scene.allowed.action[subject.item] ?? []).map((column) => ({
        choice: { subject, type: at(this.card.actionTypes, column) },
        cell: { head: "action", item: subject.item, column },
      })),
    );
  }

  private values({ item, values }: Subject): Option<Value>[] {
    return values.map((column) => ({
      choice: at(this.scene.values, column),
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
