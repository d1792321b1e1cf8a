import { centre, type Element, hasState, placeOf, type Screen } from "../gui/index.ts";
import type { WordQuery } from "./query.ts";
import { endsOf, isMovable, type Stroke, scrollsOf, strokesAmong } from "./strokes.ts";
import { scaled, type WeightedAction } from "./weighted.ts";

type Salience = (element: Element) => number;

/** Drags are too many to try on every page. These words, in an instruction or a class, invite them. */
const DRAGGING = /^(drag|move|slide|sort|resiz|highlight|swipe|dropp)|^(drop|draw)$/;
/** Beyond this many elements, only those that stand out are dragged. */
const MOST_DRAGGED = 12;

/** The drags, hovers, scrolls and Enter keys that the exploration prior tries. A plain click weighs 1. */
export function gesturesOn(query: WordQuery, screen: Screen, salience: Salience): WeightedAction[] {
  const scrolling = query.tokensWith("scroll").length > 0;
  const gestures = dragsOn(query, screen, salience);
  for (const element of screen.elements ?? []) {
    const point = element.box && centre(element.box);
    for (const direction of scrollsOf(element))
      gestures.push({ action: { type: "scroll", direction, point }, weight: scrolling ? 6 : 0.02 });
    if (element.role === "menuitem")
      gestures.push({ action: { type: "hover", ...placeOf(element) }, weight: salience(element) });
    if (hasState(element, "focused") && hasState(element, "editable") && element.value)
      gestures.push({ action: { type: "key", keys: "Enter" }, weight: 0.2 });
  }
  return gestures;
}

function dragsOn(query: WordQuery, screen: Screen, salience: Salience): WeightedAction[] {
  const invites = (words: readonly string[] = []): boolean =>
    words.some((word) => DRAGGING.test(word));
  const asked = invites(query.tokens.flatMap(({ words, quoted }) => (quoted ? [] : words)));
  const sources = (screen.elements ?? [])
    .filter((element) => isMovable(element) && (asked || element.role === "slider"))
    .map((element) => ({ element, weight: salience(element) * (invites(element.hints) ? 3 : 1) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_DRAGGED);
  const strokes = strokesAmong(sources.map(({ element }) => element));
  const appeal = (stroke: Stroke): number => {
    if (stroke.way === "onto") return salience(stroke.element);
    return query.tokensWith(stroke.way).length > 0 ? 3 : 0.5;
  };
  const drags = sources.flatMap(({ element, weight }) => {
    const own = strokes.flatMap((stroke): WeightedAction | [] =>
      !element.box || (stroke.way === "onto" && stroke.element === element)
        ? []
        : {
            action: { type: "drag", ...endsOf(stroke, element.box, screen) },
            weight: appeal(stroke),
          },
    );
    return scaled(own, weight);
  });
  return scaled(drags, asked ? 15 : 1);
}
