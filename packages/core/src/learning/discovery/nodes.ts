import { isBrowserDialog, type Screen } from "../../gui/index.ts";
import { type Control, controlsOf, isAddition, newElements, waitingButtons } from "./controls.ts";
import { pathOf } from "./effect.ts";
import { isBox, isTextField } from "./forms.ts";
import { isPlain, lasting, textsOf } from "./locator.ts";
import { type Edge, labelOf, type Node, screensTo, showsChoice } from "./tree.ts";

const textOf = ({ elements = [] }: Screen): string =>
  elements.map(({ value, text }) => value ?? text).join();

/** Its name is the page's own, and no record's. */
const isFixed = ({ type, target }: Control): boolean =>
  target.by === "name" &&
  !isPlain(target) &&
  target.role !== "link" &&
  !showsChoice({ type, target });

const namesOf = (controls: readonly Control[]): string =>
  [
    ...new Set(
      controls.flatMap((each) =>
        isFixed(each) && each.type !== "select" ? lasting(each.target.name) : [],
      ),
    ),
  ]
    .sort()
    .join();

const identityOf = (edge: Edge): string =>
  `${labelOf(edge)} ${edge.target.by === "row" ? textsOf(edge.target) : ""}`;

/** A form's button may look like that of the form before it, and is another all the same. */
function buttonsBelow(screen: Screen, root: Screen, controls: readonly Control[]): Control[] {
  const first = controls.find(
    (each) => each.type !== "click" || (isBox(each) && each.target.by === "name"),
  );
  if (!first) return [];
  const buttons = newElements(screen, [root]).filter(({ role }) => role === "button");
  return controlsOf(screen, buttons)
    .filter(
      ({ index, element, target }) =>
        index > first.index &&
        target.by === "name" &&
        !controls.some((own) => own.element === element),
    )
    .slice(0, 2);
}

function kindOf(parent: Edge, screen: Screen, looks: string): string {
  const { from, target } = parent;
  if (pathOf(screen.url) !== pathOf(from.screen.url)) return pathOf(screen.url);
  if (screen.url !== from.screen.url) return pathOf(screen.url);
  // What can be done with a selected row is the same in every list that offers it.
  if (isBox(parent) && target.by === "row") return `selection (${looks})`;
  return `${from.kind} > ${parent.isRecord ? "record" : labelOf(parent)} (${looks})`;
}

/** The node of a screen on which these controls came up. Without a parent, the start page's. */
export function nodeOf(screen: Screen, controls: readonly Control[], parent?: Edge): Node {
  const [root = screen] = parent ? screensTo(parent.from) : [];
  const names =
    namesOf(controls) ||
    controls
      .slice(0, 3)
      .map(({ family }) => family)
      .join();
  const kind = parent ? kindOf(parent, screen, names) : pathOf(screen.url);
  const isPage = kind === pathOf(screen.url);
  const node: Node = {
    parent,
    screen,
    kind,
    looks: isPage ? `${kind} ${names}` : names,
    edges: [],
  };
  const isPartOfForm =
    parent?.from.edges.some(isTextField) && isAddition(screen, parent.from.screen);
  const all = [...controls, ...(isPartOfForm ? [] : buttonsBelow(screen, root, controls))];
  node.edges.push(...all.map((control) => ({ ...control, from: node })));
  const isForm = controls.some(({ type }) => type !== "click");
  for (const button of isForm ? controlsOf(screen, waitingButtons(screen)).slice(-1) : [])
    node.edges.push({ ...button, from: node, attempt: 1 });
  return node;
}

/** A known node that offers all that a new one does. */
export function twinOf(node: Node, known: readonly Node[]): Node | undefined {
  const { parent, screen, kind, looks, edges } = node;
  // Two dialogs may read alike and confirm different things. Two pages do not.
  const isPage =
    parent !== undefined &&
    !isBrowserDialog(screen.elements ?? []) &&
    newElements(parent.from.screen, [screen]).length > 2;
  const text = textOf(screen);
  // What a record's page lists is its own, and no reason to explore that page again.
  const wanted = edges.filter((edge) => !parent?.isRecord || isFixed(edge)).map(identityOf);
  return known.find((other) => {
    if (isPage && other.screen.url === screen.url && textOf(other.screen) === text) return true;
    if (other.kind !== kind || (parent?.isRecord && other.looks !== looks)) return false;
    const offered = new Set(other.edges.map(identityOf));
    return wanted.every((identity) => offered.has(identity));
  });
}
