import type { Observation } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import {
  type Action,
  actionValue,
  type Element,
  hasState,
  placeOf,
  type Screen,
} from "@tandem/core/gui";
import { fitting, type Locator, locate, textsOf, tidied } from "@tandem/core/learning";
import { giveUp } from "../routes/follow.ts";
import { plain } from "../text.ts";
import type { Entry } from "./entries.ts";
import { wordsIn } from "./request.ts";
import { type Hop, rowOf } from "./routes.ts";

export interface Move extends Pick<Hop, "link" | "screen"> {
  /** The record is not the link's own, and is searched for. */
  sought?: { text: string };
}

/** A route through a map, and what to do on the way. */
export interface Plan {
  hops: Move[];
  /** What is entered before each hop. */
  entries: Pick<Entry, "field" | "text">[][];
  /** The state in which to leave the last hop, if that is a switch. */
  leavesOn?: boolean;
  /** The request's, for the checkboxes of its forms. */
  direction: number;
}

/** One action of a plan. */
export type PlanStep =
  | { type: "key" | "navigate"; text: string }
  | {
      type: "click" | "type" | "select";
      target: Locator;
      text?: string;
      /** The texts of its row by which the request named it. */
      named?: string[];
      /** It is on a record's page. */
      isOfRecord?: boolean;
      /** It is whichever row has this text, and not the target's own. */
      sought?: string;
      /** The state to leave a switch in, and the one that the map has. */
      state?: { wanted: boolean; seen: boolean };
    };

function stepsOfEntry(
  { field, text }: Pick<Entry, "field" | "text">,
  direction: number,
): PlanStep[] {
  const { kind, target, isTyped, search, mover, options, isOn = false } = field;
  if (kind === "text") return [{ type: "type", target, text }];
  const moving: PlanStep[] = mover ? [{ type: "click", target: mover }] : [];
  if (kind === "list") return [{ type: "select", target, text }, ...moving];
  if (kind === "toggle") {
    const wanted =
      target.role !== "checkbox" ||
      (Math.abs(direction) > 0.6 && target.by === "name" ? direction > 0 : !isOn);
    return [{ type: "click", target, state: { wanted, seen: isOn } }];
  }
  const listed = options.find(({ name }) => name === text)?.target;
  const like = options.at(-1)?.target;
  const option = listed ?? (like && { ...like, name: text, by: "name" as const, nth: 0 });
  const opening: PlanStep = isTyped ? { type: "type", target, text } : { type: "click", target };
  const seeking: PlanStep[] = search && !listed ? [{ type: "type", target: search, text }] : [];
  return option
    ? [opening, ...seeking, { type: "click", target: option, named: [option.name] }]
    : [];
}

function stepsOfHop({ link, screen, sought }: Move, said: readonly string[]): PlanStep[] {
  const { type, target, text = "" } = link;
  if (type === "key") return [{ type, text }];
  if (sought && screen.search)
    return [
      { type: "type", target: screen.search, text: sought.text },
      { type: "key", text: "Enter" },
      { type, target, sought: sought.text },
    ];
  const isSaid = (own: string): boolean =>
    wordsIn(own).some((word) => word.length > 2 && said.includes(word));
  const named = target.by === "row" || !screen.isOfRecord ? rowOf(link).filter(isSaid) : [];
  return [{ type, target, text, named, isOfRecord: screen.isOfRecord }];
}

/** `said` are the instruction's words. */
export function stepsOf(
  { hops, entries, leavesOn, direction }: Plan,
  said: readonly string[],
): PlanStep[] {
  const steps = hops.flatMap((hop, index) => [
    ...at(entries, index).flatMap((entry) => stepsOfEntry(entry, direction)),
    ...stepsOfHop(hop, said),
  ]);
  const [last, seen] = [steps.at(-1), hops.at(-1)?.link.isOn];
  if (last?.type === "click" && seen !== undefined)
    last.state = { wanted: leavesOn ?? !seen, seen };
  return steps;
}

type TargetedStep = Extract<PlanStep, { target: Locator }>;

/** The element, or why there is none. */
function find(
  { target, named = [], sought, isOfRecord }: TargetedStep,
  screen: Screen,
): Element | string {
  if (sought === undefined) {
    const found = locate(target, screen, (texts) => named.every((text) => texts.includes(text)));
    // A record's page was seen with another record, whose one line may differ from this one's.
    const alone =
      isOfRecord && named.length === 0 && target.by === "row" && target.role === "button"
        ? fitting({ ...target, by: "name", context: [], captions: [] }, screen)
        : [];
    const what = named[0] ?? (tidied(target.name) || target.captions[0] || textsOf(target)[0]);
    return (
      found ??
      (alone.length === 1
        ? at(alone, 0)
        : `The page does not have ${JSON.stringify(what ?? "the next control")}.`)
    );
  }
  const any = { ...target, by: "row" as const, name: "", context: [], captions: [] };
  const rows = fitting(any, screen, (texts) => plain(texts[0]) === plain(sought));
  if (rows.length > 1) return `Several things on the page could be ${JSON.stringify(sought)}.`;
  return rows[0] ?? `The page does not have ${JSON.stringify(sought)}.`;
}

/** Nothing if it cannot be told. A switch without a role looks as the map has it, or differs in its sign or one class. */
function stateOf(element: Element, target: Locator, seen: boolean): boolean | undefined {
  if (["checkbox", "switch", "radio"].includes(target.role)) return hasState(element, "checked");
  const { hints = [], text, label } = element;
  const classes = new Set([...hints, ...target.hints]).size;
  const differing = 2 * classes - hints.length - target.hints.length;
  if (target.name !== "" && ![text, label].includes(target.name)) return !seen;
  return differing <= 1 ? seen !== (differing === 1) : undefined;
}

function actionFor(step: PlanStep, screen: Screen): Action | string {
  if (!("target" in step))
    return step.type === "key"
      ? { type: "key", keys: step.text }
      : { type: "navigate", text: step.text };
  const element = find(step, screen);
  if (typeof element === "string") return element;
  const { type, target, text = "", state } = step;
  if (type !== "click") return { type, text, ...placeOf(element) };
  const isOn = state && stateOf(element, target, state.seen);
  if (state && isOn === undefined) return "I cannot tell whether the switch is on or off.";
  // Every step takes one action, so that the history tells how far the plan has got.
  return { type: state && isOn === state.wanted ? "hover" : "click", ...placeOf(element) };
}

const isTaken = (step: PlanStep | undefined, action: Action): boolean =>
  step?.type === "click"
    ? ["click", "hover"].includes(action.type)
    : step?.type === action.type && actionValue(action) === step.text;

/** The next action of a plan that begins at `start`. It gives up where the page is not as the map has it. */
export function followPlan(
  plan: readonly PlanStep[],
  start: string,
  { history, screen }: Observation,
): Action {
  const taken = history.filter(({ type }) => type !== "wait");
  const restart: PlanStep = { type: "navigate", text: start };
  const isElsewhere =
    taken.length === 0
      ? typeof actionFor(at(plan, 0), screen) === "string" && !screen.url?.endsWith(start)
      : taken[0]?.type === "navigate";
  const steps = isElsewhere ? [restart, ...plan] : plan;
  if (!taken.every((action, index) => isTaken(steps[index], action)))
    return giveUp("The steps so far are not those that I planned.");
  const step = steps[taken.length];
  if (!step) return { type: "finish", status: "done" };
  const action = actionFor(step, screen);
  if (typeof action !== "string") return action;
  return history.at(-1)?.type === "wait" ? giveUp(action) : { type: "wait" };
}
