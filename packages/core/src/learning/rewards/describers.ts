import { actionValue, needsTarget, referenceElement } from "../../gui/index.ts";
import { describeElements, quotable, type Style, surroundingsOf } from "../../heuristics/index.ts";
import type { PlanWriter } from "./verify.ts";

interface Sight {
  /** The target's description in each style that applies to it. */
  inStyle(style: Style): string | undefined;
  text?: string;
  /** The nearest text before the target. */
  nearbyText?: string;
}

const quoted = (text: string | undefined): string | undefined =>
  quotable(text) && `"${quotable(text)}"`;

/** Each gives the descriptions that it would use. None checks that they fit the target alone. */
const habits = {
  "own-text": ({ inStyle }) => [inStyle("text")],
  "role-and-text": ({ inStyle, text }) => [text && inStyle("role")],
  /** Shortens long texts, and takes a neighbour's for a target that has none. */
  "nearest-text": ({ text, nearbyText }) => [
    quoted((text || nearbyText)?.split(/\s+/).slice(0, 3).join(" ")),
  ],
  "by-name": ({ inStyle }) => [inStyle("text"), inStyle("label"), inStyle("role")],
  "by-context": ({ inStyle }) => [inStyle("row"), inStyle("neighbour")],
  "by-kind": ({ inStyle }) => [inStyle("hint"), inStyle("order")],
} satisfies Record<string, (sight: Sight) => (string | undefined)[]>;

/** Plan writers that need no model: they put a reference step's target into words. */
export const describers: ReadonlyMap<string, PlanWriter> = new Map(
  Object.entries(habits).map(([name, habit]): [string, PlanWriter] => [
    `describer:${name}`,
    async (steps) =>
      steps.map(({ step, observation }) => {
        const base = { type: step.action.type, value: actionValue(step.action) };
        if (!needsTarget(step)) return [{ ...base, description: "" }];
        const elements = observation.screen.elements ?? [];
        const target = referenceElement(step);
        const index = target ? elements.indexOf(target) : -1;
        if (!target || index < 0) return [];
        const descriptions = describeElements(elements)[index];
        const sight = {
          inStyle: (style: Style) => descriptions?.find((each) => each.style === style)?.words,
          text: target.text,
          nearbyText: surroundingsOf(elements)[index]?.neighbour,
        };
        return habit(sight).flatMap((description) =>
          description ? [{ ...base, description }] : [],
        );
      }),
  ]),
);

/** `text` names a target by visible text alone; `rich` has every way to describe one. */
export const describerPools = {
  text: ["describer:own-text", "describer:nearest-text", "describer:role-and-text"],
  rich: ["describer:by-name", "describer:by-context", "describer:by-kind"],
} as const;
