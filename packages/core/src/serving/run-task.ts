import type { Ending, Situation } from "../agents/index.ts";
import {
  type Action,
  actionKey,
  hasState,
  nameTarget,
  type Screen,
  screenKey,
} from "../gui/index.ts";
import { isUsedUp } from "../heuristics/index.ts";
import type { PendingWrite } from "./approval.ts";
import type { ServedDecision } from "./choose.ts";
import type { TaskStep } from "./task.ts";

/** How a page stands, with no secret in it. */
export interface PageView {
  url: string;
  screen: Screen;
  /** Whether the task's check holds. Null without one. */
  passes: boolean | null;
  /** Why the last action could not be carried out. */
  refusal?: string;
}

export interface TaskRun {
  instruction: string;
  maxSteps: number;
  /** Picks the operating rules that apply. */
  site?: string;
  /** Whether to pass over an action that was already taken on the very same screen. */
  avoidRepeats: boolean;
  /** When to stop for the agent, once it has used the instruction up. */
  stopFor: "never" | "unchecked" | "always";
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
): Promise<{ ending: Ending; sight: PageView }> {
  const { instruction, maxSteps, site, stopFor } = taskRun;
  // A check that holds from the start cannot tell when the work is done.
  const isChecked = start.passes === false;
  const mayStop = stopFor === "always" || (stopFor === "unchecked" && !isChecked);
  const steps: TaskStep[] = [];
  const takenOn = new Map<string, Set<string>>();
  let sight = start;

  const act = (action: Action, screen: Screen): Promise<PageView> =>
    taskRun.act({ step: steps.length, url: sight.url, screen, action });
  const end = async (ending: Ending): Promise<{ ending: Ending; sight: PageView }> => {
    // The page may still be at work on the last action.
    if (sight.passes === false) sight = await act({ type: "wait" }, sight.screen);
    sight = await taskRun.settle(sight);
    const final = { ...sight, screen: keptOf(sight.screen, {}) };
    return { ending: isChecked && sight.passes ? "checked" : ending, sight: final };
  };

  while (steps.length < maxSteps && !(isChecked && sight.passes)) {
    const { url, screen } = sight;
    const key = screenKey(screen);
    const history = steps.flatMap(({ action }) => action ?? []);
    const historyTargets = steps.flatMap((past) =>
      past.action ? [nameTarget(past.action, past.screen)] : [],
    );
    const observation = { instruction, history, historyTargets, screen };
    const { decision, shown } = await taskRun.choose({
      observation,
      site,
      avoid: takenOn.get(key),
    });
    const { action } = decision;
    if (mayStop && isUsedUp(instruction, steps, { action: action ?? { type: "wait" }, screen }))
      return end("finished");

    const step: TaskStep = { ...decision, url, screen };
    const kept = keptOf(screen, shown);
    try {
      if (action) sight = await act(action, kept);
      step.refusal = action && sight.refusal;
    } finally {
      await taskRun.onStep({ ...step, screen: kept }, steps.push(step) - 1);
    }
    if (!action) return end("stuck");
    if (action.type === "finish") return end("finished");
    // A page may show success before it has sent anything.
    if (isChecked && sight.passes) sight = await taskRun.settle(sight);
    if (taskRun.avoidRepeats) takenOn.set(key, new Set(takenOn.get(key)).add(actionKey(action)));
  }
  return end("step-limit");
}
