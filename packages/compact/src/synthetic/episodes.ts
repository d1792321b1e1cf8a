import { type ObservedStep, observeSteps } from "@tandem/core/agents";
import { at, groupBy, type Random, tokenise } from "@tandem/core/common";
import { isTaskOnly } from "@tandem/core/environments";
import { type Action, type Element, elementOf, type Screen } from "@tandem/core/gui";
import { Author } from "./author.ts";
import { namedControl, recordedControl, recordInList, unnamedControl } from "./controls.ts";
import { form, loneField } from "./form.ts";
import {
  after,
  click,
  filler,
  type Line,
  laidOut,
  type Part,
  type Viewport,
  withState,
} from "./page.ts";
import { frames } from "./wording.ts";

interface Move {
  screen: Screen;
  action: Action;
  /** A slip. It is in the history of later steps, and is not itself taught. */
  isStray?: boolean;
}

interface Script {
  instruction: string;
  moves: Move[];
}

const PARTS = [
  loneField,
  form,
  form,
  form,
  form,
  namedControl,
  namedControl,
  namedControl,
  recordInList,
  recordInList,
];
/** Of the episodes: recorded ones on another page, and new instructions for recorded screens. */
const SHARES = { restaged: 0.12, hindsight: 0.08 };
/** Of the made-up pages, those that have the size of a recorded screen. */
const RECORDED_SIZE_SHARE = 0.25;
const STRAY_SHARE = 0.1;

function anyViewport(random: Random): Viewport {
  return { width: 360 + random.below(1560), height: 480 + random.below(620) };
}

function fillers(author: Author, most: number): Line[] {
  return author.some(0, most, () => filler(author)).flat();
}

/** Takes the actions on a screen. Now and then a click that does nothing comes first. */
function play(author: Author, start: Screen, actions: readonly Action[]): Move[] {
  const used = new Set(actions.map((action) => elementOf(action, start.elements ?? [])));
  const idle = start.elements?.filter((each) => !used.has(each) && each.text) ?? [];
  const strays =
    idle.length > 0 && author.chance(STRAY_SHARE) ? [click(author.random.pick(idle))] : [];
  let screen = start;
  return [...strays, ...actions].map((action, index) => {
    const move = { screen, action, isStray: index < strays.length };
    screen = after(screen, action);
    return move;
  });
}

function renumbered(author: Author, elements: readonly Element[]): Element[] {
  return elements.map((element) => withState({ ...element, id: author.id() }, "focused", false));
}

/** Up to three things to do. Each later one is on the page already, unfolds there, or is on the next. */
function madeUp(author: Author, viewport: Viewport): Script {
  const { random } = author;
  const isUnnamed = author.chance(0.05);
  const last = isUnnamed ? unnamedControl : random.pick(PARTS);
  const leading = isUnnamed
    ? []
    : author.some(0, random.pick([0, 0, 1, 2]), () =>
        random.pick([namedControl, namedControl, recordInList])(author),
      );
  const parts = [...leading, last(author)].flat();
  const clutter = isUnnamed ? 0 : random.pick(last === loneField ? [0, 0, 1] : [0, 1, 2, 3]);
  const header = fillers(author, clutter);
  const moves: Move[] = [];
  let lines: Line[] = [];
  for (let index = 0; index < parts.length; ) {
    const first = at(parts, index);
    const next = parts[index + 1];
    const together: Part[] =
      next && !next.appears && !first.appears && author.chance(0.25) ? [first, next] : [first];
    const own = random.shuffled(together).flatMap((part) => part.lines);
    if (first.appears === "dialog")
      lines = author.chance(0.5)
        ? own
        : [...lines.map((line) => line.map((each) => withState(each, "covered"))), ...own];
    else if (index > 0 && !first.appears && author.chance(0.4)) lines = [...lines, ...own];
    else
      lines = [
        ...header.map((line) => renumbered(author, line)),
        ...own,
        ...fillers(author, clutter),
      ];
    const actions = together.flatMap((part) => part.actions);
    moves.push(...play(author, laidOut(author, lines, viewport), actions));
    index += together.length;
  }
  return { instruction: author.sentence(parts.map(({ clause }) => clause)), moves };
}

/** A recorded episode in a window of another size, with more around it. Its boxes stay as they are. */
function restaged(author: Author, { instruction, moves }: Script): Script {
  const viewport = anyViewport(author.random);
  // An action that has only a point could hit what is added.
  const most = moves.some(({ action }) => "point" in action && !("element" in action)) ? 0 : 1;
  const [above = [], below = []] = [0, 1].map(
    () => laidOut(author, fillers(author, most), viewport).elements,
  );
  const staged = moves.map(({ screen: { elements = [] }, action }) => ({
    action,
    screen: { ...viewport, elements: [...above, ...elements, ...below] },
  }));
  return { instruction, moves: staged };
}

/** What may follow the last action: the same page, that page anew, or another, perhaps with a notice. */
function finalScreen(author: Author, { instruction, moves }: Script): Screen {
  const { random } = author;
  const { screen, action } = at(moves, moves.length - 1);
  const { width = 1000, height = 1000, elements = [] } = screen;
  const words = tokenise(instruction).map(({ text }) => text);
  const said = words.slice(random.below(words.length)).slice(0, 3).join(" ") || undefined;
  const notice = author.some(0, 1, () => [
    author.element(random.pick(["text", "heading"]), {
      text: author.fill(frames.notice, { said }),
    }),
  ]);
  const added = (lines: Line[]): Element[] =>
    laidOut(author, lines, { width, height }).elements ?? [];
  const pages: (() => Element[])[] = [
    () => [...(after(screen, action).elements ?? []), ...added(notice)],
    () => [...(after(screen, action).elements ?? []), ...added([...notice, ...fillers(author, 1)])],
    () => [...added(notice), ...renumbered(author, at(moves, 0).screen.elements ?? [])],
    () => [
      ...renumbered(
        author,
        elements.filter(({ role }) => role === "link"),
      ),
      ...added([...notice, ...fillers(author, 3)]),
    ],
    () => added([...notice, ...filler(author), ...fillers(author, 2)]),
  ];
  return { width, height, elements: random.pick(pages)() };
}

/** A page that holds only its task ends the episode itself, so no screen follows there. */
function withEnding(author: Author, script: Script): Move[] {
  const { screen, action } = at(script.moves, script.moves.length - 1);
  if (action.type === "finish" || isTaskOnly(screen)) return script.moves;
  return [
    ...script.moves,
    { screen: finalScreen(author, script), action: { type: "finish", status: "done" } },
  ];
}

function scriptOf(author: Author, recorded: Script): Script {
  const { random } = author;
  const draw = random.next();
  if (draw < SHARES.restaged) return restaged(author, recorded);
  const { screen } = at(recorded.moves, 0);
  const part = draw < SHARES.restaged + SHARES.hindsight && recordedControl(author, screen);
  if (part) {
    const script = {
      instruction: author.sentence([part.clause]),
      moves: part.actions.map((action) => ({ screen, action })),
    };
    return author.chance(0.5) ? restaged(author, script) : script;
  }
  const { width, height } = screen;
  return madeUp(
    author,
    width && height && author.chance(RECORDED_SIZE_SHARE) ? { width, height } : anyViewport(random),
  );
}

/**
 * At least `count` steps of episodes that nobody played: on made-up pages, and variations of the
 * recorded ones. They teach what pages and instructions have in common, and when to finish.
 */
export function syntheticSteps(
  data: readonly ObservedStep[],
  count: number,
  random: Random,
): ObservedStep[] {
  const recorded = [...groupBy(data, ({ step }) => step.episode).values()].map(
    (steps): Script => ({
      instruction: at(steps, 0).observation.instruction,
      moves: steps.map(({ step, observation }) => ({
        screen: observation.screen,
        action: step.action,
      })),
    }),
  );
  const steps: ObservedStep[] = [];
  while (steps.length < count) {
    const author = new Author(random);
    const script = scriptOf(author, random.pick(recorded));
    const shared = { episode: `synthetic/${steps.length}`, instruction: script.instruction };
    const moves = withEnding(author, script);
    const played = moves.map(({ screen, action }, index) => ({ ...shared, index, screen, action }));
    // A client of `act` need not say what its past actions were aimed at.
    const unsaid = author.chance(0.1) && { historyTargets: undefined };
    for (const [index, { step, observation }] of observeSteps(played).entries()) {
      if (!at(moves, index).isStray)
        steps.push({ step, observation: { ...observation, ...unsaid } });
    }
  }
  return steps;
}
