import { type Element, hasState, type Screen } from "../../gui/index.ts";
import {
  type Control,
  controlsOf,
  isAddition,
  isDialog,
  isSameScreen,
  newElements,
  waitingButtons,
  withoutHovering,
} from "./controls.ts";
import { type Effect, pathOf } from "./effect.ts";
import { isBox, isTextField, suggests } from "./forms.ts";
import { areAlike, hasWords, isPlain, isSearch, type Locator, locate, nameOf } from "./locator.ts";
import { type Edge, type Outcome, routeTo, screensTo } from "./tree.ts";

/** What was seen when a control was used. */
export interface Trial {
  edge: Edge;
  before: Screen;
  after: Screen;
  effect?: Effect;
}

const countShowing = ({ elements = [] }: Screen, text: string): number =>
  elements.filter((each) => (each.value || each.text)?.includes(text)).length;

/** The controls that the trial brought up. */
export function controlsShown({ edge, before, after }: Trial): Control[] {
  const fresh = newElements(after, [...screensTo(edge.from), before]);
  const own = isPlain(edge.target) ? locate(edge.target, after) : undefined;
  const waiting = waitingButtons(before).map(nameOf);
  return withoutHovering(controlsOf(after, fresh), after, fresh, edge.target).filter(
    ({ element, target }) => element !== own && !waiting.includes(target.name),
  );
}

/** In a pair of lists, the button that moves what was just selected. It was disabled until then. */
export function moverOf({ edge, before, after }: Trial): Locator | undefined {
  if (edge.type !== "select" || edge.target.role !== "listbox") return undefined;
  const waiting = waitingButtons(before).map(nameOf);
  const enabled = (after.elements ?? []).filter(
    (each) =>
      each.role === "button" && !hasState(each, "disabled") && waiting.includes(nameOf(each)),
  );
  const next = after.elements?.findIndex(
    ({ role }, index) => index > edge.index && role === "listbox",
  );
  return controlsOf(after, enabled).find(({ index }) => edge.index < index && index < (next ?? -1))
    ?.target;
}

function picks(
  { edge: { from, target, type }, before, after }: Trial,
  shown: readonly Control[],
): boolean {
  const form = from.parent?.from;
  if (
    !form ||
    type !== "click" ||
    !isAddition(from.screen, form.screen) ||
    after.url !== form.screen.url
  )
    return false;
  const name = target.name.replace(/^[^\p{L}\p{N}]+/u, "").slice(0, 20);
  const isFilter = shown.some(({ isRecord }) => isRecord) && !form.edges.some(isTextField);
  const likesOn = ({ elements = [] }: Screen): number =>
    elements.filter((each) => areAlike(each, target)).length;
  const isShown =
    form.edges.some(isTextField) || countShowing(after, name) > countShowing(form.screen, name);
  return (
    name !== "" &&
    target.role !== "button" &&
    !isFilter &&
    isShown &&
    likesOn(after) < likesOn(before) &&
    !isDialog(after, before)
  );
}

function hasChanged({ edge, before, after }: Trial): boolean {
  if (before.url !== after.url) return false;
  const looks = (element: Element = {}): string =>
    `${hasState(element, "checked")} ${element.hints}`;
  const now = locate(edge.target, after);
  return (
    edge.type !== "click" ||
    (now !== undefined && looks(now) !== looks(locate(edge.target, before)))
  );
}

/** Whether what came up is worth a node, and is no mere part of the form that was there. */
function opens(trial: Trial, shown: readonly Control[]): boolean {
  const { edge, before, after } = trial;
  if (shown.length === 0) return false;
  // A form that was sent goes back to its list, or shows a message that links to its record.
  const isSent = edge.target.role === "button" && edge.from.edges.some(isTextField);
  const isBack =
    routeTo(edge.from).some(({ from }) => pathOf(from.screen.url) === pathOf(after.url)) &&
    after.url !== before.url;
  if (isSent && isBack) return false;
  if (isSent && shown.length <= 2 && shown.every(({ target }) => target.role === "link"))
    return false;
  if (!isAddition(after, before) || suggests(edge)) return true;
  if (edge.type === "type") return shown.some(({ target }) => target.role === "button");
  // A choice in a form may bring up links to what was chosen, and is a field all the same.
  const isInForm = edge.from.edges.some(isTextField);
  if (edge.type === "select" || (isBox(edge) && edge.target.by === "name"))
    return shown.some(
      ({ type, target }) => type === "click" && !(isInForm && target.role === "link"),
    );
  const isAnotherLine =
    edge.target.role === "button" &&
    shown.some(
      (control) =>
        control.type === "type" && edge.from.edges.some(({ family }) => family === control.family),
    );
  return (
    !isAnotherLine &&
    shown.some(
      ({ target }) =>
        [target.name, ...target.captions, ...target.context].some(hasWords) || shown.length > 2,
    )
  );
}

export function outcomeTypeOf(trial: Trial, shown: readonly Control[]): Outcome["type"] {
  const { edge, before, after, effect } = trial;
  if (edge.type === "type" && isSearch(edge.target) && !suggests(edge)) {
    const records = edge.from.edges.filter(({ isRecord }) => isRecord).slice(0, 10);
    return records.some(({ target }) => !locate(target, after)) ? "finds" : "leaves";
  }
  // Opening a record may mark it as read, and its page is worth exploring all the same.
  const onlyEdits = effect?.differences.every((each) => each.before && each.after);
  if (effect) return edge.isRecord && onlyEdits && shown.length > 2 ? "opens" : "writes";
  if (picks(trial, shown)) return "picks";
  if (opens(trial, shown)) return "opens";
  if (hasChanged(trial)) return "sets";
  return isSameScreen(after, before) ? "nothing" : "leaves";
}
