import { at, groupBy } from "@tandem/core/common";
import { elementOf, nameTarget, type Step } from "@tandem/core/gui";
import { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { nextAction } from "../routes/follow.ts";
import type { Route, Skill } from "../skill.ts";
import { type Pattern, patternOf, plain, type Span } from "../text.ts";
import fitted from "../wording/fitted.json" with { type: "json" };
import { encodeSentence, type Sentence, tagged } from "../wording/sentence.ts";
import { agreeing, type Warn, withUnsaidTexts } from "./agreement.ts";
import {
  type BoundDemonstration,
  type Demonstration,
  demonstrationsOf,
  givesUp,
} from "./demonstration.ts";
import { Outliner } from "./outliner.ts";
import { requiredWords } from "./required-words.ts";
import { learnRoute } from "./route.ts";
import { learnSlots } from "./slots.ts";
import { ValueFinder } from "./values.ts";

interface LearnedSkills {
  skills: Skill[];
  /** About demonstrations that taught nothing. */
  warnings: string[];
}

/** Equal for wordings that differ only in case, marks and the numbers of their slots. */
const keyOf = (wording: Pattern): string =>
  wording
    .map((piece) => (typeof piece === "number" ? "_" : plain(piece)))
    .join(" ")
    .trim();

/** Gives a demonstration the slot numbers of another one in the same wording. */
function renumbered(shown: BoundDemonstration, model: BoundDemonstration): BoundDemonstration {
  const slotsOf = ({ wording }: BoundDemonstration): number[] =>
    wording.filter((piece) => typeof piece === "number");
  const [own, theirs] = [slotsOf(shown), slotsOf(model)];
  const values = model.values.map((_, slot) => at(shown.values, at(own, theirs.indexOf(slot))));
  return { ...shown, values, wording: model.wording };
}

/** Demonstrations make one skill if they share their wording, or their job and their steps. */
function intoSkills(
  all: readonly BoundDemonstration[],
  outliner: Outliner,
): BoundDemonstration[][] {
  const skills: { shown: BoundDemonstration[]; outlines: Set<string> }[] = [];
  for (const alike of groupBy(all, ({ wording }) => keyOf(wording)).values()) {
    // Where two values happen to be equal, or one was there already, a demonstration shows too few.
    const model = at(
      alike.toSorted(
        (a, b) => b.values.length - a.values.length || b.moves.length - a.moves.length,
      ),
      0,
    );
    const shown = alike.map((each) => renumbered(each, model));
    const outlines = shown.map(
      (each) => `${each.job} ${each.values.length} ${outliner.outline(each)}`,
    );
    const same = skills.find((skill) => outlines.some((outline) => skill.outlines.has(outline)));
    if (same) same.shown.push(...shown);
    else skills.push({ shown, outlines: new Set(outlines) });
  }
  return skills.map(({ shown }) => shown);
}

/** Whether a route, on a demonstration's own screens, acts on what the demonstrator did. */
function reproduces(route: Route, { instruction, moves, values }: BoundDemonstration): boolean {
  return moves.every(({ action, screen, target }, index) => {
    const earlier = moves.slice(0, index);
    const history = earlier.map((move) => move.action);
    const historyTargets = earlier.map((move) => nameTarget(move.action, move.screen));
    const next = nextAction([route], values, { instruction, history, historyTargets, screen });
    return next.type === action.type && elementOf(next, screen.elements ?? []) === target;
  });
}

/** The most demonstrated first. */
function routesOf(shown: readonly BoundDemonstration[], outliner: Outliner, warn: Warn): Route[] {
  const groups = groupBy(shown, (each) => outliner.outline(each, { anyName: true }));
  const routes = [...groups.values()].flatMap((group) => {
    const route = learnRoute(group, shown);
    if (!route) warn(at(group, 0), "their answers are not in one place on the last screen");
    else if (group.every((each) => reproduces(route, each))) return route;
    else warn(at(group, 0), "nothing in the instruction or on the page tells what they chose");
    return [];
  });
  return routes.sort((a, b) => b.demonstrations - a.demonstrations);
}

/** A job that was only ever given up has no steps to find its values by, so the tagger does. */
function bindRefusal(shown: Demonstration, { text, tokens, tags }: Sentence): BoundDemonstration {
  const spans: (Span & { slot: number })[] = [];
  for (const [index, { other, opens, continues }] of tags.entries()) {
    const open = spans.at(-1);
    if (other > 0.5 || !at(tokens, index).plain) continue;
    if (open?.last === index - 1 && continues > opens) open.last = index;
    else spans.push({ first: index, last: index, slot: spans.length });
  }
  const values = spans.map(({ first, last }) =>
    text.slice(at(tokens, first).start, at(tokens, last).end),
  );
  return { ...shown, moves: [], values, fixedValues: [], wording: patternOf(text, tokens, spans) };
}

/** Makes a skill of each job that the steps demonstrate. They must hold whole episodes and screens. */
export async function learnSkills(
  steps: readonly Step[],
  onProgress: (share: number) => void = () => {},
): Promise<LearnedSkills> {
  const encoder = await SentenceEncoder.shared();
  /** One for each job and cause. */
  const warnings = new Map<string, string>();
  const warn: Warn = ({ job, instruction }, why) => {
    const key = `${job} ${why.replace(/".*"/, "")}`;
    if (!warnings.has(key))
      warnings.set(
        key,
        `Demonstrations such as ${JSON.stringify(instruction)} teach no route, since ${why}.`,
      );
  };
  const bound: BoundDemonstration[] = [];
  for (const job of groupBy(demonstrationsOf(steps), (shown) => shown.job).values()) {
    const done = job.filter((shown) => !givesUp(shown));
    const finder = new ValueFinder(done);
    for (const shown of done.length > 0 ? done : job) {
      const sentence = tagged(await encodeSentence(shown.instruction, encoder), fitted.tagger);
      bound.push(done.length > 0 ? finder.bind(shown, sentence) : bindRefusal(shown, sentence));
    }
  }

  const outliner = new Outliner(bound);
  const screens = steps.flatMap(({ screen }) => screen ?? []);
  const skills = intoSkills(withUnsaidTexts(bound, outliner), outliner).map(
    (shown, index, { length }): Skill => {
      onProgress(index / length);
      const { job } = at(shown, 0);
      for (const each of shown) if (each.flaw) warn(each, each.flaw);
      const usable = shown.filter((each) => !each.flaw && !givesUp(each));
      const wordings = groupBy(shown, ({ wording }) => keyOf(wording));
      return {
        name: job,
        wordings: [...wordings.values()].map((alike) => at(alike, 0).wording),
        slots: learnSlots(shown, screens),
        requiredWords: requiredWords(
          usable,
          bound.filter((other) => other.job === job),
        ),
        routes: routesOf(agreeing(usable, warn), outliner, warn),
      };
    },
  );
  return { skills, warnings: [...warnings.values()] };
}
