import { at } from "@tandem/core/common";
import { actionValue, type Element, hasState } from "@tandem/core/gui";
import { elementsShowing } from "../routes/answer.ts";
import { isEntry, nameOf, Page } from "../routes/page.ts";
import { occurrences, overlap, patternOf, plain, type Span, textOf, tokensOf } from "../text.ts";
import type { Sentence } from "../wording/sentence.ts";
import type { BoundDemonstration, Demonstration } from "./demonstration.ts";
import { fixedValuesOf } from "./required-words.ts";

/** A text of the app or of the demonstrator that may repeat words of the instruction. */
interface Use {
  text: string;
  /** From the strongest sign of a value to the weakest. */
  kind: "entered" | "chosen" | "named" | "beside";
}

const KINDS: readonly Use["kind"][] = ["entered", "chosen", "named", "beside"];

function usesAround(target: Element, page: Page): Use[] {
  const previous = page.elements[page.elements.indexOf(target) - 1];
  const mates = page.rowOf(target).filter((mate) => mate !== target);
  const near = mates.length === 0 && previous ? [previous] : mates;
  return [target.row, ...near.map((mate) => (isEntry(mate) ? mate.value : nameOf(mate)))].flatMap(
    (text): Use[] => (text ? [{ text, kind: "beside" }] : []),
  );
}

/** A list that already shows what is asked for is left alone, and its value is a slot's all the same. */
function defaultsOf({ moves }: Demonstration, job: readonly Demonstration[]): Use[] {
  const chosen = job.flatMap((other) => other.moves).flatMap(({ target }) => target ?? []);
  return (moves.at(-1)?.screen.elements ?? []).flatMap((element): Use[] => {
    const isLike = (other: Element): boolean =>
      other.role === element.role && (element.role === "radio" || other.label === element.label);
    const text = element.options
      ? element.value
      : element.role === "radio" && hasState(element, "checked") && nameOf(element);
    return text && chosen.some(isLike) ? [{ text, kind: "chosen" }] : [];
  });
}

/** Whether a text is the caption of a field that it fills, such as the column chosen to filter by. */
function namesField({ moves }: Demonstration, text: string): boolean {
  return moves.some(({ target, screen }) => {
    if (!target || !isEntry(target)) return false;
    const [first] = new Page(screen).rowOf(target).filter(({ role }) => role === "text");
    return plain(target.label ?? first?.text) === plain(text);
  });
}

/** In the order of its steps. */
function usesOf({ moves, end }: Demonstration): Use[] {
  const uses = moves.flatMap(({ action, screen, target }): Use[] => {
    const kind = action.type === "select" ? "chosen" : "entered";
    const own: Use[] = action.type === "key" ? [] : [{ text: actionValue(action), kind }];
    if (!target) return own;
    const named = target.role === "radio" ? "chosen" : "named";
    const names = hasState(target, "editable") ? [] : [target.label, target.text];
    return [
      ...own,
      ...names.map((text = ""): Use => ({ text, kind: target.options ? "beside" : named })),
      ...usesAround(target, new Page(screen)),
    ];
  });
  if (end?.action.text) {
    const page = new Page(end.screen);
    const places = elementsShowing({ text: end.action.text, page });
    uses.push(...places.flatMap((place) => usesAround(place, page)));
  }
  return uses.filter(({ text }) => plain(text));
}

const says = (text: string, phrase: string): boolean =>
  occurrences(phrase, tokensOf(text)).length > 0;

/** The runs of a sentence that a text repeats, each as long as it goes and the longest first. */
function sharedRuns({ text, tokens }: Sentence, other: string): Span[] {
  const theirs = tokensOf(other);
  const runs: Span[] = [];
  for (let first = 0; first < tokens.length; first++) {
    let last = first - 1;
    for (let end = first; end < tokens.length && at(tokens, first).plain; end++) {
      if (!at(tokens, end).plain) continue;
      if (occurrences(plain(textOf(text, tokens, { first, last: end })), theirs).length === 0)
        break;
      last = end;
    }
    if (last >= first && last > (runs.at(-1)?.last ?? -1)) runs.push({ first, last });
  }
  return runs.sort((a, b) => b.last - b.first - (a.last - a.first));
}

/** A token this likely to be a value's may be taken from the middle of a longer text. */
const LIKELY_VALUE = 0.3;

const readsAsValue = ({ tags }: Sentence, index: number): boolean =>
  1 - at(tags, index).other > LIKELY_VALUE;

/** Tells a job's values from its fixed words: a value is used by a step, and differs between demonstrations. */
export class ValueFinder {
  private readonly uses: Map<Demonstration, Use[]>;
  private readonly isVaried: boolean;

  constructor(private readonly job: readonly Demonstration[]) {
    this.isVaried = new Set(job.map(({ instruction }) => instruction)).size > 1;
    const usesIn = (shown: Demonstration): Use[] =>
      [...usesOf(shown), ...defaultsOf(shown, job)].map((use) => this.withoutCaption(use));
    this.uses = new Map(job.map((shown) => [shown, usesIn(shown)]));
  }

  /** Slots are numbered in the order of their first use. */
  bind(shown: Demonstration, sentence: Sentence): BoundDemonstration {
    const { text, tokens } = sentence;
    const uses = this.uses.get(shown) ?? [];
    const found: { value: string; spans: Span[]; use: Use }[] = [];
    const take = (value: string, use: Use): void => {
      const isFree = (span: Span): boolean =>
        !found.some(({ spans }) => spans.some((other) => overlap(span, other)));
      const spans = occurrences(plain(value), tokens).filter(isFree);
      if (spans.length > 0) found.push({ value, spans, use });
    };
    const strongest = uses.toSorted(
      (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.text.length - a.text.length,
    );
    for (const use of strongest) {
      const [span] = occurrences(plain(use.text), tokens);
      if (span && this.isWholeValue(use, sentence, span)) take(use.text.trim(), use);
    }
    // Where the whole of a text is a value, the "of" that it shares with the wording is not another.
    const taken = new Set(found.map(({ value }) => plain(value)));
    for (const use of strongest.filter((each) => !taken.has(plain(each.text)))) {
      for (const run of sharedRuns(sentence, use.text)) {
        const span = this.valueWithin(run, use, sentence);
        if (span) take(textOf(text, tokens, span), use);
      }
    }

    const firstUse = ({ value }: { value: string }): number =>
      uses.findIndex((use) => says(use.text, plain(value)));
    found.sort((a, b) => firstUse(a) - firstUse(b));
    const isUnbound = (span: Span): boolean =>
      !found.some((each) => each.spans.some((other) => overlap(span, other)));
    const spans = found.flatMap((each, slot) => each.spans.map((span) => ({ ...span, slot })));
    return {
      ...shown,
      values: found.map(({ value }) => value),
      fixedValues: fixedValuesOf(shown, sentence, isUnbound),
      wording: patternOf(text, tokens, spans),
    };
  }

  /** A page's "Room: Atrium" names the Atrium, where instructions say "room". */
  private withoutCaption({ text, kind }: Use): Use {
    const [, caption, name = ""] = text.match(/^([^:]+):\s+(.+)/) ?? [];
    const isShown = kind === "named" || kind === "beside";
    const isSaid = ({ instruction }: Demonstration): boolean => says(instruction, plain(caption));
    return { text: isShown && this.isVaried && this.job.some(isSaid) ? name : text, kind };
  }

  /** All instructions say it, or all demonstrations use it in this way whatever they say. */
  private isFixed(phrase: string, kind: Use["kind"]): boolean {
    const isUsedBy = (uses: Use[]): boolean =>
      uses.some((use) => use.kind === kind && plain(use.text) === phrase);
    return (
      this.job.every(({ instruction }) => says(instruction, phrase)) ||
      [...this.uses.values()].every(isUsedBy)
    );
  }

  /** The "page" of a button "Delete page", which one wording says and another does not. */
  private isAlwaysMet(word: string, kind: Use["kind"]): boolean {
    return [...this.uses.values()].every((uses) =>
      uses.some((use) => use.kind === kind && says(use.text, word)),
    );
  }

  /** The "contact" of a row's tag is no value, if another instruction says it to no effect. */
  private isIdleElsewhere(phrase: string): boolean {
    return [...this.uses].some(
      ([{ instruction }, uses]) =>
        says(instruction, phrase) && !uses.some((use) => says(use.text, phrase)),
    );
  }

  private isWholeValue({ text, kind }: Use, sentence: Sentence, { first }: Span): boolean {
    if (kind === "beside" && this.isIdleElsewhere(plain(text))) return false;
    if (this.isVaried && !this.isFixed(plain(text), kind)) return true;
    // A list shows its other options, so the job can be done with those too.
    if (kind === "chosen")
      return readsAsValue(sentence, first) && !this.job.some((shown) => namesField(shown, text));
    return !this.isVaried && (kind === "entered" || readsAsValue(sentence, first));
  }

  /** Without the job's own words at its ends. */
  private valueWithin(run: Span, { kind }: Use, { tokens, tags }: Sentence): Span | undefined {
    const isValue = (index: number): boolean => {
      const { plain: word } = at(tokens, index);
      if (!word || index < run.first || index > run.last) return false;
      if (this.isVaried && (this.isFixed(word, kind) || this.isAlwaysMet(word, kind))) return false;
      return 1 - at(tags, index).other > LIKELY_VALUE || (this.isVaried && kind === "entered");
    };
    const places = [...tokens.keys()].filter(isValue);
    const [first, last] = [places[0], places.at(-1)];
    if (first === undefined || last === undefined) return undefined;
    // The first word of "The Old Mill" may be in every instruction, and is part of the name.
    const isName = (index: number): boolean => 1 - at(tags, index).other > 1 - LIKELY_VALUE;
    const span = { first, last };
    while (span.first > run.first && isName(span.first - 1)) span.first--;
    while (span.last < run.last && isName(span.last + 1)) span.last++;
    return span;
  }
}
