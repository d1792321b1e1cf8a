import { at } from "../../common/index.ts";
import { hasState } from "../../gui/index.ts";
import { hasWords, isEntry, isPlain, isSearch } from "./locator.ts";
import { choiceOf, type Edge, type Fill, type FormField, type Node } from "./tree.ts";

/** The options of the menu that a control opens, if they only fill it in. */
function pickedOptions(edge: Edge): Edge[] {
  const menu = edge.outcome?.to?.parent === edge ? edge.outcome.to.edges : [];
  const picking = menu.find(({ outcome }) => outcome?.type === "picks");
  return picking
    ? menu.filter(
        ({ target }) =>
          target.role === picking.target.role && target.hints[0] === picking.target.hints[0],
      )
    : [];
}

export const isBox = ({ target }: Pick<Edge, "target">): boolean =>
  ["radio", "checkbox", "switch"].includes(target.role);
export const isTextField = ({ type, target }: Edge): boolean =>
  type === "type" && !isSearch(target);

/** A field for searching within a form offers a menu as it is typed into. */
export const suggests = (edge: Edge): boolean =>
  edge.type === "type" &&
  (isSearch(edge.target) || edge.target.role === "combobox") &&
  edge.from.edges.some((other) => other.element !== edge.element && isTextField(other)) &&
  edge.from.parent !== undefined;

/** A node's controls that write nothing by themselves. Those not tried yet go by their likes. */
export function fieldsOf({ edges }: Node): FormField[] {
  const setting = edges.filter(({ outcome }) => outcome?.type === "sets");
  return edges.flatMap((edge): FormField[] => {
    const { type, target, outcome, element } = edge;
    const options = pickedOptions(edge);
    if (options.length > 0) {
      const by = target.captions.length > 0 && !isEntry(element) ? "captions" : target.by;
      return [{ kind: "picker", edge, target: { ...target, by }, options }];
    }
    if (type === "select") {
      const listed = edges.filter((each) => each.element === element);
      const acts = listed.some(({ outcome }) => outcome?.effect ?? outcome?.to);
      const mover = listed.find(({ outcome }) => outcome?.mover)?.outcome?.mover;
      return listed[0] === edge && !acts
        ? [{ kind: "list", edge, target, options: listed, mover }]
        : [];
    }
    // Enter sends a form of one field, which its button may do too.
    if (type === "type")
      return isSearch(target) ? [] : [{ kind: "text", edge, target, options: [] }];
    const sets = outcome
      ? outcome.type === "sets" || (outcome.type === "nothing" && isBox(edge))
      : setting.some((other) => other.family === edge.family) ||
        (isBox(edge) && !edges.some((other) => isBox(other) && other.outcome?.effect));
    // Away from a text field, such a button is a tab.
    // A box that selects a record, or all of them, is no part of a form.
    const isInRow = (each: Edge): boolean => each.target.by === "row";
    const selects =
      edges.some(({ isRecord }) => isRecord) &&
      (isInRow(edge) ||
        (isBox(edge) && !edges.some(isTextField) && edges.filter(isBox).some(isInRow)));
    const isToggle = sets && !selects && (isBox(edge) || edges.some(isTextField));
    return isToggle ? [{ kind: "toggle", edge, target, options: [] }] : [];
  });
}

/** By the words with which HTML names its kinds of input. */
const TYPED_VALUES: [RegExp, (number: number) => string][] = [
  [/mail|@/i, (number) => `kestrel${number}@example.org`],
  [/date|yyyy|\d{4}-\d\d-\d\d/i, (number) => `2031-03-${10 + (number % 18)}`],
  [/\burl|http/i, (number) => `https://example.org/${number}`],
  [/\btel\b|phone/i, (number) => `55501${10 + number}`],
];

/** What to type into a field, and what to try if it does not take that. No two fields get the same. */
export function madeUpFor({ target, element }: Edge, place: number, attempt = 1): string[] {
  const { value = "", description = "" } = element;
  const said = [target.name || target.captions.at(-1), description, value].join(" ");
  const [, typed] = TYPED_VALUES.find(([sign]) => sign.test(said)) ?? [];
  const isNumber = (text: string): boolean => /^[^\p{L}]*\d[^\p{L}]*$/u.test(text);
  const word = `Kestrel${String.fromCharCode(97 + (place % 26))}`;
  const [number, date] = [String(2 + place), `2031-03-${10 + (place % 18)}`];
  if (typed) return [typed(place), word, number];
  if (/^\d+(\.\d+)?$/.test(value)) return [String(Math.floor(Number(value)) + 1)];
  if (attempt === 1)
    return target.role === "spinbutton" || isNumber(description) ? [number] : [word, date, number];
  // A placeholder often is an example, and a label may say how many digits there are.
  const example = description.replace(/^e\.?g\.?,?\s*/i, "");
  if (/[1-9]/.test(example) && isNumber(example)) return [example, number];
  return ["412356789".slice(0, Number(said.match(/\b[1-9]\b/)?.[0] ?? 3)), date];
}

/** What to enter before a form is sent. The second attempt changes only the first text of a record that exists. */
export function fillsFor(node: Node, attempt: 1 | 2): Fill[] {
  const fields = fieldsOf(node);
  const texts = fields.filter(({ kind }) => kind === "text");
  const toggle =
    fields.find(({ kind, edge }) => kind === "toggle" && !hasState(edge.element, "checked")) ??
    fields.find(({ kind }) => kind === "toggle");
  return fields.flatMap((field, place): Fill[] => {
    const { kind, edge, options } = field;
    const { value } = edge.element;
    if (kind === "toggle")
      return field === toggle && texts.length === 0 ? [{ field, text: "" }] : [];
    if (kind === "text") {
      const isKept = attempt === 2 && (value || texts[0]?.edge.element.value) && field !== texts[0];
      return isKept ? [] : [{ field, text: at(madeUpFor(edge, place, value ? 1 : attempt), 0) }];
    }
    const shown = value ?? edge.target.name;
    // The first option is often a prompt to choose.
    const isSet = options.slice(1).some((each) => shown.startsWith(choiceOf(each)));
    const others = options
      .slice(options.length > 1 ? 1 : 0)
      .filter((each) => hasWords(choiceOf(each)) && !shown.startsWith(choiceOf(each)));
    const option = others[(attempt - 1) % others.length];
    return option && !(isSet && (attempt === 2 || texts.length > 0))
      ? [{ field, text: choiceOf(option), option }]
      : [];
  });
}

/** Its pickers and toggles may not have been tried yet, so a dialog that looks like a form is taken for one. */
function firstFieldOf(node: Node): Edge | undefined {
  const { edges, parent } = node;
  const isDialog = parent?.target.role === "button";
  const showsValue = ({ target }: Edge): boolean =>
    isDialog && edges.length <= 6 && isPlain(target) && target.captions.length > 0;
  const known = parent
    ? fieldsOf(node).find(({ kind, target }) => kind === "picker" || target.by === "name")
    : undefined;
  return (
    edges.find((edge) => isTextField(edge) || edge.type === "select") ??
    edges.find(showsValue) ??
    known?.edge ??
    edges.find((edge) => isDialog && edges.length < 50 && isBox(edge))
  );
}

/** A button beside fields is pressed again with those filled in, and once more if that did nothing. */
export function filledAttemptAfter(edge: Edge): Edge | undefined {
  const { from, target, attempt, index, outcome } = edge;
  const again = { ...edge, outcome: undefined };
  // A form that is refused comes back as it was.
  const isRefused = outcome?.type === "nothing" || outcome?.type === "leaves";
  if (attempt)
    return attempt === 1 && isRefused && from.edges.some(isTextField)
      ? { ...again, attempt: 2 }
      : undefined;
  if (target.role !== "button" || target.by === "row" || !hasWords(target.name)) return undefined;
  if (!["nothing", "leaves", "writes", "opens"].includes(outcome?.type ?? "")) return undefined;
  const first = firstFieldOf(from);
  // A button above a form belongs to it only if it complained or wrote.
  const belongs =
    first &&
    (index > first.index ||
      outcome?.effect ||
      (outcome?.type === "nothing" && outcome.hasAnswered));
  return belongs ? { ...again, attempt: 1 } : undefined;
}
