import { type ObservedStep, type Rule, rulesFor } from "../../agents/index.ts";
import { at, type Random, range } from "../../common/index.ts";
import { actionValue, contains, needsTarget } from "../../gui/index.ts";
import {
  type CriticQuestion,
  criticMessages,
  criticTarget,
  grounderMessages,
  grounderTarget,
  type Message,
  type Prompt,
  plannerMessages,
  plannerTarget,
} from "../../llm/index.ts";
import type { LabelledStep } from "../feedback/labelled-steps.ts";
import { targetPlace, targetWords } from "./sample.ts";

/** What a model that writes is asked, and what it should answer. */
interface ChatExample {
  messages(): Message[];
  answer: string;
}

/** Whether the prompt can show the step's screen, with its target in view. */
export function isShowable(
  prompt: Prompt,
  { step, observation: { screen } }: ObservedStep,
): boolean {
  if (prompt.screenshot === "plain" && screen.image === undefined) return false;
  const { point } = targetPlace(step);
  return !screen.tile || !point || contains(screen.tile, point);
}

/** Those of the verified plans, or without any list of them, the plainest. */
function descriptionsOf(observed: ObservedStep): string[] {
  if (!needsTarget(observed.step)) return [""];
  const words = observed.plans?.map(({ description }) => description) ?? [targetWords(observed)];
  return [...new Set(words.flatMap((each) => each || []))];
}

export function plannerExamples(prompt: Prompt, observed: ObservedStep): ChatExample[] {
  const { step, observation } = observed;
  const action = needsTarget(step) ? { ...step.action, ...targetPlace(step) } : step.action;
  const described = descriptionsOf(observed);
  return (described.length === 0 && prompt.points ? [""] : described).map((description) => {
    const plan = { type: action.type, value: actionValue(action), description };
    return {
      messages: () => plannerMessages(prompt, observation),
      answer: plannerTarget(prompt, observation, plan, action),
    };
  });
}

export function grounderExamples(prompt: Prompt, observed: ObservedStep): ChatExample[] {
  if (!needsTarget(observed.step)) return [];
  return descriptionsOf(observed).flatMap((description) => {
    const request = { description, screen: observed.observation.screen };
    const answer = grounderTarget(prompt, request, targetPlace(observed.step));
    return answer ? [{ messages: () => grounderMessages(prompt, request), answer }] : [];
  });
}

export interface CriticExample extends ChatExample {
  question: CriticQuestion;
  right: boolean;
}

/** A wrong action's correction is one that was labelled right on the same screen. */
export function criticExamples(
  prompt: Prompt,
  { observation, site, labels }: LabelledStep,
  rules: readonly Rule[],
): CriticExample[] {
  const correction = labels.find(({ right }) => right)?.action;
  return labels.map(({ action, right }) => {
    const question = { observation, action, rules: rulesFor(rules, site) };
    return {
      question,
      right,
      messages: () => criticMessages(prompt, question),
      answer: criticTarget(prompt, question, { right, correction }),
    };
  });
}

/** Takes from each pile in turn, and shuffles a pile whenever it has been gone through. */
export function drawInTurn<T>(
  piles: readonly (readonly T[])[],
  count: number,
  random: Random,
): T[] {
  const decks = piles
    .filter((pile) => pile.length > 0)
    .map((pile) => ({ pile, left: random.shuffled(pile) }));
  return range(count).flatMap((place) => {
    const deck = at(decks, place % decks.length);
    if (deck.left.length === 0) deck.left = random.shuffled(deck.pile);
    return deck.left.splice(-1);
  });
}
