import type { PlayedStep } from "../agents/index.ts";
import { type SentenceToken, wordsOf } from "../common/index.ts";
import {
  type Action,
  actionValue,
  type Element,
  elementOf,
  hasState,
  isBrowserDialog,
  type Screen,
} from "../gui/index.ts";
import { standsOut } from "./forms.ts";
import { isButton, isControl, isInput, mentionsOf, namesOf, tellingWords } from "./names.ts";
import { WordQuery } from "./query.ts";

interface Deed {
  action: Action;
  target?: Element;
  elements: readonly Element[];
}

function deedOf(action: Action, { elements = [] }: Screen): Deed {
  return { action, elements, target: elementOf(action, elements) };
}

/** The instruction's words that an action answers to: its value, and its target's names. */
function wordsSpent(query: WordQuery, { action, target }: Deed): string[] {
  const names = target ? [target.text, target.label] : [];
  const said = target ? mentionsOf(query, { ...target, options: [] }) : [];
  return [actionValue(action), ...names, ...said.map(({ text }) => text)].flatMap(wordsOf);
}

const isEntry = ({ action, target }: Deed): boolean =>
  action.type === "type" || (target !== undefined && isInput(target));
const hasDialog = ({ elements }: Deed): boolean =>
  elements.some((element) => hasState(element, "covered"));

/**
 * For a planner that never learned to finish, since a checker always ended its episodes: whether
 * the steps so far have used the instruction up, so that nothing in it calls for the `next` action.
 */
export function isUsedUp(
  instruction: string,
  steps: readonly PlayedStep[],
  next: { action: Action; screen: Screen },
): boolean {
  const deeds = steps.flatMap(({ action, screen, refusal }) =>
    action && !refusal ? [deedOf(action, screen)] : [],
  );
  const last = deeds.at(-1);
  if (!last || next.action.type === "finish") return false;
  const query = new WordQuery(instruction);
  const spent = new Set(deeds.flatMap((deed) => wordsSpent(query, deed)));
  const isOpen = (text: string): boolean => tellingWords(text).some((word) => !spent.has(word));

  const coming = deedOf(next.action, next.screen);
  const { target } = coming;
  const isFresh = !deeds.some((deed) => deed.target?.id === target?.id);
  const sends = target !== undefined && isButton(target);
  if (isEntry(last) && (sends || (isEntry(coming) && isFresh))) return false;
  if (isBrowserDialog(coming.elements) || (sends && hasDialog(coming) && !hasDialog(last)))
    return false;

  // A name that was on a page as plain text, such as a row's, has served to find something.
  const texts = deeds.flatMap(({ elements }) =>
    elements.flatMap((each) => (isControl(each) ? [] : (each.text ?? []))),
  );
  const read = new Set(texts.flatMap(wordsOf));
  // Nor is a quoted name searched for on later pages, once a page has had it.
  const names = deeds.flatMap(({ elements }) => elements.flatMap(namesOf));
  const wasRead = ({ quoted, text, words }: SentenceToken): boolean =>
    quoted
      ? names.some((each) => query.mentionOf(each)?.text === text)
      : words.every((word) => read.has(word));
  const isOwed = (token: SentenceToken): boolean =>
    standsOut(token) && isOpen(token.text) && !wasRead(token);
  const isNamed =
    target && isControl(target) && mentionsOf(query, target).some(({ text }) => isOpen(text));
  // A form that has been sent has had all the values that it was going to get.
  const hasSent = deeds.some(isEntry) && last.target !== undefined && isButton(last.target);
  return !isNamed && !(query.tokens.some(isOwed) && (!hasSent || isEntry(coming)));
}
