import { at, mean } from "@tandem/core/common";
import { dot } from "../../encoder/vectors.ts";
import { logChance, type Phrase } from "./phrases.ts";
import { isWordedBy, type JobProfile, type SlotProfile, spelled } from "./profile.ts";
import { endsSentence, type Sentence } from "./sentence.ts";
import type { NamedNumbers } from "./weights.ts";

/** How many tokens away a slot's label may stand from its value. */
const LABEL_REACH = 3;

/** Whether two slots hold the same sort of thing, such as customers. */
const areKin = (a: SlotProfile, b: SlotProfile): boolean =>
  [...a.known].filter((value) => b.known.has(value)).length > 1;

/** `labelFits` says how like the slot's label each token is. */
export function slotFeatures(
  { tokens }: Sentence,
  phrase: Phrase,
  slot: SlotProfile,
  labelFits: readonly number[],
): NamedNumbers {
  const { first, last, words } = phrase;
  const isKnown = slot.known.has(phrase.plain);
  const [exact, opening, closing, initial, letterCase, rough] = phrase.shapes.map((shape) =>
    Number(!isKnown && !slot.shapes.has(shape)),
  );
  const strangers = isKnown ? [] : phrase.knownTo.filter((other) => !areKin(other, slot));
  const { vocabulary } = slot;
  const isNew = (mark: string): number =>
    Number(phrase.marks.includes(mark) && !slot.marks.has(mark));
  const own = phrase.plain.split(" ");
  const [before, after] = [tokens[first - 1], tokens[last + 1]];
  return {
    slots: 1,
    known: Number(isKnown),
    knownOption: Number(isKnown && slot.kind === "option"),
    unknownOption: Number(!isKnown && slot.kind === "option"),
    anothersOption: Number(strangers.some(({ kind }) => kind === "option")),
    anothersRecord: Number(strangers.some(({ kind }) => kind === "record")),
    knownWords: mean(own.map((word) => Number(vocabulary.all.has(word)))),
    knownOpening: Number(vocabulary.first.has(at(own, 0))),
    knownClosing: Number(vocabulary.last.has(at(own, own.length - 1))),
    afterKnownOpening: Number(vocabulary.first.has(before?.plain ?? "")),
    beforeKnownClosing: Number(vocabulary.last.has(after?.plain ?? "")),
    otherShape: exact ?? 0,
    otherOpening: opening ?? 0,
    otherClosing: closing ?? 0,
    otherInitial: initial ?? 0,
    // Its capital may only be the sentence's.
    loneOpening: Number(
      !isKnown &&
        words === 1 &&
        (!before || endsSentence(before)) &&
        /^\p{L}+$/u.test(phrase.plain),
    ),
    otherCase: letterCase ?? 0,
    unusualLength: Math.abs(Math.log(words / slot.usualWords)),
    otherSort: rough ?? 0,
    newComma: isNew("comma"),
    newStop: isNew("stop"),
    shorter: Math.max(0, Math.log(slot.words[0] / words)),
    longer: Math.max(0, Math.log(words / slot.words[1])),
    prototype: dot(phrase.vector, slot.prototype),
    labelBefore: Math.max(0, ...labelFits.slice(Math.max(0, first - LABEL_REACH), first)),
    labelAfter: Math.max(0, ...labelFits.slice(last + 1, last + 1 + LABEL_REACH)),
    role: logChance(slot.kind === "text" ? 1 - phrase.sought : phrase.sought),
    sameBefore: Number(slot.before.has(spelled(before))),
    sameAfter: Number(slot.after.has(spelled(after))),
  };
}

/** What it would mean to leave each token out of all slots. */
export function leftovers({ tokens, tags }: Sentence, profile: JobProfile): NamedNumbers[] {
  return tokens.map((token, index): NamedNumbers => {
    const { other } = at(tags, index);
    if (!token.plain) return {};
    if (isWordedBy(token, profile)) return { ownLeft: logChance(other), ownWords: 1 };
    const isFigure = /\d|@|^\{\{/.test(token.text);
    const isKnown = profile.slots.some(({ vocabulary }) => vocabulary.all.has(token.plain));
    return { left: logChance(other), figuresLeft: Number(isFigure), knownLeft: Number(isKnown) };
  });
}
