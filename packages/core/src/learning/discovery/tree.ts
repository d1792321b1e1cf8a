import type { Screen } from "../../gui/index.ts";
import type { Control } from "./controls.ts";
import type { Effect } from "./effect.ts";
import { type Locator, lasting } from "./locator.ts";

/** A page, a dialog or an open menu, with the controls that it adds to those on the way there. */
export interface Node {
  parent?: Edge;
  screen: Screen;
  /** Equal for one page with other records on it. */
  kind: string;
  /** Equal for nodes that offer the same, however they were reached. */
  looks: string;
  edges: Edge[];
}

export interface Edge extends Control {
  from: Node;
  /** The form is filled in first. The second attempt uses other values. */
  attempt?: 1 | 2;
  outcome?: Outcome;
}

/** A part of a form. A `picker` opens a menu of options, and a `toggle` is any other that takes a click. */
export interface FormField {
  kind: "text" | "list" | "picker" | "toggle";
  edge: Edge;
  target: Locator;
  /** A list's or a picker's. */
  options: Edge[];
  /** The button that takes a list's selection across to another list. */
  mover?: Locator;
}

/** What exploring entered into a field. */
export interface Fill {
  field: FormField;
  text: string;
  option?: Edge;
}

export interface Outcome {
  /**
   * `sets`: it only changed its own field. `picks`: it put its name into the field that opened its menu.
   * `finds`: it narrowed the list. `leaves`: it went back to a screen on the way.
   */
  type: "nothing" | "fails" | "sets" | "picks" | "finds" | "leaves" | "opens" | "writes";
  to?: Node;
  effect?: Effect;
  /** The page said something new, as it does of a form that is incomplete. */
  hasAnswered?: boolean;
  mover?: Locator;
  /** What was entered first. */
  fills: Fill[];
}

export const routeTo = ({ parent }: Node): Edge[] =>
  parent ? [...routeTo(parent.from), parent] : [];

/** Those on the way to a node, and its own. */
export const screensTo = (node: Node): Screen[] => [
  ...routeTo(node).map(({ from }) => from.screen),
  node.screen,
];

export const choiceOf = ({ option, target }: Control): string => option ?? target.name;

/** A closed picker reads as what it holds, which differs from record to record. */
export const showsChoice = ({ type, target }: Pick<Control, "type" | "target">): boolean =>
  type === "click" && target.role === "combobox";

/** What a control is, whatever its row. */
export function labelOf({ family, target, option, verb, isRecord, type, attempt }: Edge): string {
  const name =
    isRecord || showsChoice({ type, target })
      ? ""
      : (option ?? (target.by === "row" ? verb : target.name));
  const caption = target.by === "name" && (!name || type === "type") ? target.captions : [];
  // Options and pages that differ only in a number are different ones.
  const isNumbered = type === "select" || target.role !== "button";
  return [type, family, isNumbered ? name : lasting(name), ...caption, attempt].join("|");
}

/** Equal for outcomes that differ only in their records and values. */
export function shapeOf({ outcome }: Edge): string {
  return [outcome?.type, outcome?.to?.looks, outcome?.effect?.shape].join("|");
}
