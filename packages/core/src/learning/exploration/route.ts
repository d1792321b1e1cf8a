import { advance, type Episode } from "../../agents/index.ts";
import type { Environment } from "../../environments/index.ts";
import {
  type Action,
  type Element,
  elementOf,
  isTargeted,
  placeOf,
  type Screen,
  type Step,
} from "../../gui/index.ts";

/** An action, with the screen on which it was chosen. */
export interface Move {
  screen: Screen;
  action: Action;
}

/** Moves that earned a reward. */
export interface Route {
  task: string;
  seed: number;
  instruction: string;
  moves: Move[];
  finalScreen: Screen;
  reward: number;
}

const looks = ({ role, text, label }: Element): string => JSON.stringify([role, text, label]);

/** The same element on another screen. Ids differ there, so it is found by its looks and its row. */
export function twinOf(element: Element, own: Screen, other: Screen): Element | undefined {
  const likesOn = ({ elements = [] }: Screen): Element[] =>
    elements.filter((each) => looks(each) === looks(element));
  const inRowOn = (screen: Screen): Element[] =>
    likesOn(screen).filter(({ row }) => row !== undefined && row === element.row);
  return (
    inRowOn(other)[inRowOn(own).indexOf(element)] ?? likesOn(other)[likesOn(own).indexOf(element)]
  );
}

function relocate({ action, screen }: Move, other: Screen): Action | undefined {
  if (!isTargeted(action) || action.type === "drag") return action;
  const target = elementOf(action, screen.elements ?? []);
  if (!target) return action;
  const twin = twinOf(target, screen, other);
  return twin && { ...action, ...placeOf(twin) };
}

/** Plays moves from the start of a route's episode. Returns the new route if it earns no less. */
export async function replay(
  environment: Environment,
  route: Route,
  planned: readonly Move[] = route.moves,
): Promise<Route | undefined> {
  let { instruction, screen } = await environment.reset(route.task, route.seed, "checker");
  const moves: Move[] = [];
  for (const move of planned) {
    const action = relocate(move, screen);
    if (!action) return undefined;
    moves.push({ screen, action });
    const next = await advance(environment, action, planned.length - moves.length);
    screen = next.screen;
    if (!next.end) continue;
    const { reward } = next.end;
    return reward >= route.reward
      ? { ...route, instruction, moves, finalScreen: screen, reward }
      : undefined;
  }
  return undefined;
}

/** Drops each move that the reward does not need. */
export async function shorten(environment: Environment, route: Route): Promise<Route> {
  let best = route;
  // Backwards, so that a detour's way back goes before the move that made it necessary is tried.
  for (let index = best.moves.length - 2; index >= 0; index--) {
    if (index > best.moves.length - 2) continue;
    best = (await replay(environment, best, best.moves.toSpliced(index, 1))) ?? best;
  }
  return best;
}

/** A search is told when it is done. An agent that is not must learn to say so. */
export function withFinish(route: Route): Route {
  const finish: Move = { screen: route.finalScreen, action: { type: "finish", status: "done" } };
  return { ...route, moves: [...route.moves, finish] };
}

export function routeToSteps({
  task,
  seed,
  instruction,
  moves,
}: Omit<Route, "finalScreen" | "reward">): Step[] {
  return moves.map(({ screen, action }, index) => {
    const { id, box } = elementOf(action, screen.elements ?? []) ?? {};
    const target = id !== undefined && box ? { elements: [id], boxes: [box] } : undefined;
    return {
      episode: `${task}/${seed}`,
      index,
      instruction,
      tags: { task },
      screen,
      action,
      target,
    };
  });
}

export function routeToEpisode({ moves, ...route }: Route): Episode {
  return { ...route, steps: moves, ending: "checked" };
}
