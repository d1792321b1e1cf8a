import type { Observation, Plan, Planner } from "../agents/index.ts";
import { at } from "../common/index.ts";
import { actionValue, type Element, elementOf, hasState } from "../gui/index.ts";
import { describeElements } from "./describe.ts";
import {
  isButton,
  isField,
  isToggle,
  mentionOf,
  mentionsOf,
  namesOf,
  tellingWords,
} from "./names.ts";
import { WordQuery } from "./query.ts";

/** Enough to get past every phrase of an instruction for one field. */
const PLANS_SIFTED = 200;

function targetOf({ intended }: Plan, elements: readonly Element[]): Element | undefined {
  return intended && elementOf({ type: "click", ...intended }, elements);
}

/** Whether a plan would undo, repeat or skip part of filling in a form. */
function wastefulness({ instruction, history, screen }: Observation): (plan: Plan) => boolean {
  const { elements = [] } = screen;
  const query = new WordQuery(instruction);
  const entered = new Set(history.map(actionValue));
  const used = new Set(history.map((action) => elementOf(action, elements)));
  const names = elements.flatMap(namesOf).map((name) => mentionOf(query, name)?.text);
  const owed = query.tokens
    .filter(({ quoted, text }) => quoted && !entered.has(text) && !names.includes(text))
    .map(({ text }) => text);
  const hasRoom = elements.some(
    (element) => isField(element) && !element.value && !used.has(element),
  );
  const isUnticked = (element: Element): boolean =>
    isToggle(element) &&
    !hasState(element, "checked") &&
    !used.has(element) &&
    mentionsOf(query, element).length > 0;
  const isUnfinished = (owed.length > 0 && hasRoom) || elements.some(isUnticked);

  return (plan) => {
    const target = targetOf(plan, elements);
    if (!target) return false;
    if (plan.type === "click") return isField(target) || (isButton(target) && isUnfinished);
    if (plan.type !== "type") return used.has(target) && plan.value === target.value;
    if (used.has(target) && target.value !== "") return true;
    return owed.length > 0 ? !owed.includes(plan.value) : tellingWords(plan.value).length === 0;
  };
}

/** A description that fits several elements would leave the grounder to guess. */
function unambiguous(plan: Plan, elements: readonly Element[]): Plan {
  const target = targetOf(plan, elements);
  if (!target) return plan;
  const unique = at(describeElements(elements), elements.indexOf(target))
    .filter((description) => description.unique)
    .map(({ words }) => words);
  const [plainest = plan.description] = unique;
  return unique.includes(plan.description) ? plan : { ...plan, description: plainest };
}

/** The same planner, with its wasteful plans put last. */
export function sifted(planner: Planner): Planner {
  return {
    async plan(observations, { count }) {
      const all = await planner.plan(observations, { count: count + PLANS_SIFTED });
      return observations.map((observation, index) => {
        const isWasteful = wastefulness(observation);
        const plans = at(all, index);
        return [...plans.filter((plan) => !isWasteful(plan)), ...plans.filter(isWasteful)]
          .slice(0, count)
          .map((plan) => unambiguous(plan, observation.screen.elements ?? []));
      });
    },
  };
}
