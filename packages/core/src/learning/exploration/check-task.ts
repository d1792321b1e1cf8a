import { advance } from "../../agents/index.ts";
import { Random, range } from "../../common/index.ts";
import {
  type Aspect,
  type Environment,
  EnvironmentError,
  FIRST_VALIDATION_SEED,
  FULL_REWARD,
  type Opening,
  PageError,
  type Script,
  SolvedAtStart,
  type SuiteFinding,
} from "../../environments/index.ts";
import { type Screen, screenKey } from "../../gui/index.ts";
import { priorActions } from "../../heuristics/index.ts";
import { auditTask, playScript } from "./audit-task.ts";
import type { Move } from "./route.ts";
import { earlierFailed, failed, passed, seenOn, takesActions, type Verdict } from "./verdicts.ts";

const SEEDS = range(2, FIRST_VALIDATION_SEED);
const WALK_STEPS = 8;
const ASPECTS: readonly Aspect[] = ["opens", "startsFalse", "reset", "replay"];

/** Nothing if two screens are the same. Otherwise what tells them apart. */
function differenceOf(before: Screen, after: Screen): string | undefined {
  if (screenKey(before) === screenKey(after)) return undefined;
  const wordsOn = ({ elements = [] }: Screen): string[] =>
    elements.flatMap(({ text, value }) => [text ?? [], value ?? []].flat());
  const [old, now] = [wordsOn(before), wordsOn(after)];
  const [added, gone] = [now.find((t) => !old.includes(t)), old.find((t) => !now.includes(t))];
  if (added !== undefined) return `it now shows ${JSON.stringify(added.slice(0, 80))}`;
  if (gone !== undefined) return `it no longer shows ${JSON.stringify(gone.slice(0, 80))}`;
  return "its elements differ in number, place or state";
}

/** Actions that are meant to leave a mark on the site. */
interface Walk {
  moves: Move[];
  solved: boolean;
}

async function walkSolution(
  environment: Environment,
  opening: Opening,
  solution: Script,
): Promise<Walk> {
  const { steps, reward } = await playScript(environment, opening, solution);
  const moves = steps.flatMap(({ screen, action }) => (action ? [{ screen, action }] : []));
  return { moves, solved: reward >= FULL_REWARD };
}

/** What the exploration prior tries. */
async function walkAtRandom(
  environment: Environment,
  { instruction, screen: first }: Opening,
  random: Random,
): Promise<Walk> {
  const moves: Move[] = [];
  let screen = first;
  while (moves.length < WALK_STEPS) {
    const history = moves.map(({ action }) => action);
    const choices = priorActions({ instruction, history, screen });
    const action = random.weighted(choices, ({ weight }) => weight)?.action;
    if (!action) break;
    moves.push({ screen, action });
    const { end, ...transition } = await advance(environment, action, Number.POSITIVE_INFINITY);
    if (end) return { moves, solved: end.reward >= FULL_REWARD };
    screen = transition.screen;
  }
  return { moves, solved: false };
}

async function replayVerdict(environment: Environment, moves: readonly Move[]): Promise<Verdict> {
  for (const [index, { action }] of moves.entries()) {
    const next = moves[index + 1];
    if (!next) break;
    const { screen, done } = await environment.step(action);
    const difference = done ? "it has ended" : differenceOf(next.screen, screen);
    if (difference)
      return seenOn(screen, failed(`After the same ${index + 1} actions, ${difference}.`));
  }
  return passed();
}

/**
 * Opens a task with a few seeds. If it `mayAct`, it also acts, resets, and acts the same again: by
 * its solution, which is sure to change the data, or else at random.
 * An aspect fails if it does with any seed. Then the checker of a task that opens is audited.
 */
export async function checkTask(
  environment: Environment,
  task: string,
  mayAct: boolean,
): Promise<SuiteFinding[]> {
  const found = new Map<Aspect, Verdict>();
  const note = (aspect: Aspect, verdict: Verdict): void => {
    if (found.get(aspect)?.verdict !== "failed") found.set(aspect, verdict);
  };
  let solvedOnce = false;

  for (const seed of SEEDS) {
    let aspect: Aspect = "opens";
    try {
      const opening = await environment.reset(task, seed, "checker");
      note("opens", seenOn(opening.screen, passed()));
      note("startsFalse", passed());
      const { solution } = opening;
      const isDoableLater = solution?.givesUp && solution.otherSeed !== undefined;
      if (!mayAct || (solution && solvedOnce) || isDoableLater) continue;
      aspect = "replay";
      const { moves, solved } = await (solution && !solution.givesUp
        ? walkSolution(environment, opening, solution)
        : walkAtRandom(environment, opening, new Random("check", seed)));
      solvedOnce ||= solved;
      aspect = "reset";
      const { screen } = await environment.reset(task, seed, "checker");
      const difference = differenceOf(opening.screen, screen);
      const tried = solvedOnce
        ? "Also after the task was solved."
        : "After actions that did not solve the task.";
      note(
        "reset",
        difference ? seenOn(screen, failed(`After a reset, ${difference}.`)) : passed(tried),
      );
      aspect = "replay";
      if (!difference) note("replay", await replayVerdict(environment, moves));
    } catch (error) {
      if (!(error instanceof EnvironmentError)) throw error;
      if (error instanceof SolvedAtStart && aspect === "opens") {
        note("opens", passed());
        aspect = "startsFalse";
      }
      note(aspect, failed(error.message));
      // Another seed would wait as long for the same page.
      if (error instanceof PageError) break;
    }
  }
  const untested = mayAct ? earlierFailed : takesActions;
  const findings = ASPECTS.map((aspect) => ({ aspect, ...(found.get(aspect) ?? untested) }));
  const isReady = findings.slice(0, 2).every(({ verdict }) => verdict === "passed");
  const audit = isReady ? await auditTask(environment, task, mayAct) : [];
  return [...findings, ...audit].map((finding) => ({ task, ...finding }));
}
