import { z } from "zod";
import { type ObservedStep, referenceBoxes } from "../../agents/index.ts";
import {
  actionValue,
  centre,
  needsTarget,
  type Place,
  placeOf,
  referenceElement,
  type Step,
  stepSchema,
} from "../../gui/index.ts";
import { describeElements } from "../../heuristics/index.ts";
import {
  defaultPrompt,
  dialectNames,
  grounderMessages,
  grounderTarget,
  type Message,
  type Prompt,
  plannerMessages,
  plannerTarget,
  screenshotKinds,
} from "../../llm/index.ts";

const pixels = z.number().int().min(1024).max(100_000_000).optional();

/** What an outside trainer's model is asked, and so how its answers are read. */
export const promptSettingsSchema = z.strictObject({
  role: z.enum(["planner", "grounder"]).default("planner"),
  dialect: z.enum(dialectNames).default("tandem"),
  points: z.boolean().default(false).describe("The planner also says where its target is."),
  screenshot: z.enum(screenshotKinds).optional(),
  maxPixels: pixels,
});
export type PromptSettings = z.infer<typeof promptSettingsSchema>;

/** All that it takes to reward a completion. An export carries one with each prompt. */
export const referenceSchema = promptSettingsSchema.extend({
  step: stepSchema.describe("The reference step, with its screen as the model saw it."),
});
export type Reference = z.infer<typeof referenceSchema>;

interface TrainerSample {
  messages: Message[];
  /** What the model should write. Absent when the step gives no words for its target. */
  answer?: string;
  reference: Reference;
}

export function promptOf({ role, dialect, points, screenshot, maxPixels }: PromptSettings): Prompt {
  return defaultPrompt(role, { dialect, points, screenshot, maxPixels });
}

/** The plainest words that fit the target alone, or else what the step's author called it. */
export function targetWords({ step, observation }: ObservedStep): string | undefined {
  const elements = observation.screen.elements ?? [];
  const target = referenceElement(step);
  const ways = (target && describeElements(elements)[elements.indexOf(target)]) ?? [];
  return (ways.find(({ unique }) => unique) ?? ways[0])?.words ?? step.stepInstruction;
}

export function targetPlace(step: Step): Place {
  const element = referenceElement(step);
  const [box] = referenceBoxes(step);
  const point = "point" in step.action ? step.action.point : undefined;
  return { ...(element && placeOf(element)), point: point ?? (box && centre(box)) };
}

/** Nothing when the step has nothing to ask of this role. */
export function sampleOf(
  asking: PromptSettings,
  observed: ObservedStep,
): TrainerSample | undefined {
  const { step, observation } = observed;
  const { screen } = observation;
  const prompt = promptOf(asking);
  const target = { ...step.target, boxes: referenceBoxes(step) };
  const reference = { ...asking, step: { ...step, screen, ...(needsTarget(step) && { target }) } };
  const words = needsTarget(step) ? targetWords(observed) : "";

  if (asking.role === "grounder") {
    if (!needsTarget(step)) return undefined;
    // A grounding benchmark's instruction is the description itself.
    const request = { description: words ?? step.instruction, screen };
    const answer = grounderTarget(prompt, request, targetPlace(step));
    return { messages: grounderMessages(prompt, request), answer, reference };
  }
  const plan = {
    type: step.action.type,
    value: actionValue(step.action),
    description: words ?? "",
  };
  const action = needsTarget(step) ? { ...step.action, ...targetPlace(step) } : step.action;
  const isSayable = prompt.points || words !== undefined;
  const answer = isSayable ? plannerTarget(prompt, observation, plan, action) : undefined;
  return { messages: plannerMessages(prompt, observation), answer, reference };
}
