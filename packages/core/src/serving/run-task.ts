import { type Ending, type Policy, playOn, type Situation } from "../agents/index.ts";
import type { Environment } from "../environments/index.ts";
import { type Action, hasState, type Screen } from "../gui/index.ts";
import type { PendingWrite } from "./approval.ts";
import type { ServedDecision } from "./choose.ts";
import type { TaskStep } from "./task.ts";
import { requireEnding, type ServingTraits } from "./traits.ts";

/** How a page stands, with no secret in it. */
export interface PageView {
  url: string;
  screen: Screen;
  /** Whether the task's check holds. Null without one. */
  passes: boolean | null;
  /** Why the last action could not be carried out. */
  refusal?: string;
}

interface TaskRun extends Pick<Policy, "avoidRepeats"> {
  instruction: string;
  maxSteps: number;
  /** Picks the operating rules that apply. */
  site?: string;
  traits: ServingTraits;
  choose(situation: Situation): Promise<ServedDecision>;
  act(move: Omit<PendingWrite, "requests">): Promise<PageView>;
  /** Has the writes that the page is about to send answered. Without any, the sight may stand. */
  settle(sight: PageView): Promise<PageView>;
  /** Also hears of a step that broke the page. */
  onStep(step: TaskStep, index: number): Promise<void>;
}

/** What was in view, and what the models were shown besides. */
function keptOf(screen: Screen, shown: Screen): Screen {
  const ids = new Set(shown.elements?.map(({ id }) => id));
  const elements = screen.elements?.filter(
    (element) => ids.has(element.id) || !hasState(element, "offscreen"),
  );
  return { ...screen, elements };
}

/** Acts until the check holds, the agent is done or the steps run out. */
export async function runTask(
  taskRun: TaskRun,
  start: PageView,
): Promise<{ ending: Ending; success: boolean | null; answer?: string; sight: PageView }> {
  const { instruction, maxSteps, site, traits, avoidRepeats } = taskRun;
  // A check that holds from the start cannot tell when the work is done.
  const isChecked = start.passes === false;
  requireEnding(traits, isChecked);
  let sight = start;
  let step: TaskStep;
  let index = 0;
  const hasPassed = (): boolean => isChecked && sight.passes === true;
  const act = (
    action: Action,
    { screen, critique }: Pick<TaskStep, "screen" | "critique">,
  ): Promise<PageView> => taskRun.act({ step: index, url: sight.url, screen, action, critique });

  const decide: Policy["decide"] = async (situation) => {
    const { url, screen } = sight;
    const { decision, shown } = await taskRun.choose({ ...situation, site });
    step = { ...decision, url, screen: keptOf(screen, shown) };
    if (!decision.action) await taskRun.onStep(step, index++);
    return decision;
  };
  const page: Omit<Environment, "reset"> = {
    async step(action) {
      try {
        sight = await act(action, step);
        step.refusal = sight.refusal;
      } finally {
        await taskRun.onStep(step, index++);
      }
      const goesOn = action.type !== "finish";
      // A page may show success before it has sent anything.
      if (goesOn && hasPassed()) sight = await taskRun.settle(sight);
      return { screen: sight.screen, refusal: step.refusal, done: goesOn && hasPassed() };
    },
    async judge() {
      // The page may still be at work on the last action.
      if (sight.passes === false) sight = await act({ type: "wait" }, sight);
      sight = await taskRun.settle(sight);
      return { reward: Number(hasPassed()) };
    },
  };

  const first = { instruction, screen: start.screen, history: [] };
  const { ending, answer, reward } = await playOn({ decide, avoidRepeats }, page, first, maxSteps);
  const final = { ...sight, screen: keptOf(sight.screen, {}) };
  // A check can cease to hold while the last writes are answered.
  const otherwise = ending === "checked" ? "step-limit" : ending;
  const success = sight.passes ?? (ending === "gave-up" ? false : null);
  return { ending: reward > 0 ? "checked" : otherwise, success, answer, sight: final };
}
