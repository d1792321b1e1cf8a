import { z } from "zod";
import type { Observation } from "../agents/index.ts";
import { range, sum } from "../common/index.ts";
import {
  centre,
  type Element,
  needsTarget,
  referenceElement,
  type Screen,
  type Step,
} from "../gui/index.ts";
import { relevanceOf, shortlist } from "./shortlist.ts";

export const markMethods = ["segmenter", "image"] as const;
export type MarkMethod = (typeof markMethods)[number];

export const cutTargetPolicies = ["fail", "skip"] as const;

/** How a screen is cut down to what a model can take. */
export const screenRuleSchema = z.object({
  /** The most elements that a model is shown. */
  candidates: z.number().int().positive(),
  /** A taller page is cut into tiles of this height that overlap by half, and one is shown. */
  tileHeight: z.number().int().positive(),
  /** How a screen that lists no elements gets them from its pixels. */
  marks: z.enum(markMethods).optional(),
  /** What training does with a step whose target is cut. By default it depends on the dataset. */
  cutTargets: z.enum(cutTargetPolicies).optional(),
});
export type ScreenRule = z.infer<typeof screenRuleSchema>;

/** For tasks and episodes. */
export const LIVE_SCREEN_RULE: ScreenRule = { candidates: 128, tileHeight: 4_000 };

/** Raise it when the ranker or the choice of tile changes, so that results do not rank together. */
const RANKER_VERSION = 2;
/** A tile is judged by its few best elements, not by how crowded it is. */
const ELEMENTS_JUDGED = 5;

export function describeScreenRule({ candidates, tileHeight, marks }: ScreenRule): string {
  const ranking = `top ${candidates} by word ranker v${RANKER_VERSION}, tiles of ${tileHeight} px`;
  return marks ? `${ranking}, marks by ${marks}` : ranking;
}

/** The sentence that elements are ranked against. */
export function sentenceOf({ stepInstruction, instruction }: Observation): string {
  return stepInstruction ? `${stepInstruction}. ${instruction}` : instruction;
}

/**
 * Returns the same observation when nothing needs cutting. It takes an observation, not a step,
 * so it cannot look at the answer.
 */
export function applyScreenRule(observation: Observation, rule: ScreenRule): Observation {
  const sentence = sentenceOf(observation);
  const screen = bestTile(observation.screen, sentence, rule.tileHeight);
  const { elements = [] } = screen;
  if (elements.length > rule.candidates) {
    return {
      ...observation,
      screen: { ...screen, elements: [...shortlist(elements, sentence, rule.candidates)] },
    };
  }
  return screen === observation.screen ? observation : { ...observation, screen };
}

/** The live rule without its tiles, so that it leaves what another rule has cut as it is. */
export function withinLiveLimit(observation: Observation): Observation {
  return applyScreenRule(observation, {
    ...LIVE_SCREEN_RULE,
    tileHeight: Number.POSITIVE_INFINITY,
  });
}

/** Whether a model that is shown this screen has the step's target. Nothing if the step lists none. */
export function showsTarget(step: Step, { elements = [] }: Screen): boolean | undefined {
  const target = needsTarget(step) ? referenceElement(step) : undefined;
  const positives = step.target?.elements ?? [];
  return target && elements.some((each) => each === target || positives.includes(each.id ?? ""));
}

function bestTile(screen: Screen, sentence: string, tileHeight: number): Screen {
  const { width = 0, height = 0, elements } = screen;
  if (height <= tileHeight) return screen;
  const scores = relevanceOf(elements ?? [], sentence);
  const tiles = range(Math.ceil((2 * (height - tileHeight)) / tileHeight) + 1).map((index) => {
    const top = Math.min((index * tileHeight) / 2, height - tileHeight);
    const inside = elements?.filter(
      ({ box }: Element) => !box || (centre(box)[1] >= top && centre(box)[1] <= top + tileHeight),
    );
    const best = (inside ?? []).map((element) => scores.get(element) ?? 0).sort((a, b) => b - a);
    return { top, inside, score: sum(best.slice(0, ELEMENTS_JUDGED)) };
  });
  const { top, inside } = tiles.reduce((best, tile) => (tile.score > best.score ? tile : best));
  return { ...screen, elements: inside, tile: [0, top, width, top + tileHeight] };
}
