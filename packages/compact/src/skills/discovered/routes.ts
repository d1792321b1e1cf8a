import { at, groupBy, mean } from "@tandem/core/common";
import {
  type AppMap,
  hasWords,
  type MapLink,
  type MapScreen,
  textsOf,
  tidied,
} from "@tandem/core/learning";
import { type Cover, joined, type Request, scaled } from "./request.ts";
import { coverOf, type Value } from "./values.ts";

const LONGEST_ROUTE = 7;
/** So many ways to each screen are followed further. */
const BEAM = 5;
/** In words' worth: what a step costs, a change on the way, and a row that the request does not single out. */
const STEP = 0.06;
const SIDE_EFFECT = 0.4;
const ANY_ROW = 1.5;
/** A record that is reached through another gets the credit for both. */
const SECOND_RECORD = 1;
/** What "Ann Lee" counts for in the row of Ann Wu. */
const HALF_NAME = 0.3;

/** A link, as one request sees it. */
export interface Hop {
  link: MapLink;
  screen: MapScreen;
  cover: Cover;
  /** The part of that which its row's own texts give. */
  named: Cover;
  cost: number;
  /** The record is not the link's own, and is searched for. */
  sought?: Value;
}

export interface Route {
  hops: Hop[];
  cover: Cover;
  cost: number;
}

export const choiceOf = (link: MapLink): string =>
  link.type === "key" ? "" : tidied(link.text ?? link.target.name);

/** The texts by which a request may name a link's row. */
export const rowOf = ({ isRecord, target }: MapLink): string[] =>
  isRecord ? textsOf(target) : target.context;

/** A switch whose row is its label, and no record. */
export const isSetting = ({ isOn, target }: MapLink): boolean =>
  isOn !== undefined && target.context.length <= 3;

/** A part of a code names no record. Half of a name, or a text that reads as new, rarely does. */
function recordCover(cover: Cover, request: Request): Cover {
  const { words } = request;
  return cover.map((amount, place) => {
    if (amount === 0) return 0;
    const { token, entered } = at(words, place);
    const isCut = words.some((word, other) => word.token === token && at(cover, other) === 0);
    return isCut && words.some((word) => word.token === token && /\d/.test(word.text))
      ? 0
      : amount * (1 - 0.4 * entered) * (request.isHalfName(place, cover) ? HALF_NAME : 1);
  });
}

function hopOf(link: MapLink, screen: MapScreen, map: AppMap, request: Request): Hop {
  const { target, isRecord, section, marks, to } = link;
  const isInRow = target.by === "row";
  const covers = (texts: readonly string[], loosely: boolean, amount: number): Cover[] =>
    texts.map((text) => {
      // A word that a long text happens to have says less than a whole name.
      const { cover, share } = request.match(text, loosely);
      return scaled(cover, amount * (loosely ? 0.45 + 0.55 * share : 0.7 + 0.3 * share));
    });
  const row = isInRow || !screen.isOfRecord ? rowOf(link) : [];
  const shown = joined(
    request.nothing,
    ...covers(row, !isRecord && row.length <= 3, 1),
    ...covers(marks, false, 0.8),
  );
  const named = recordCover(shown, request);
  const next = to === undefined ? undefined : at(map.screens, to);
  const around = [
    ...(screen.isOfRecord || isRecord ? [] : [section, ...target.captions]),
    link.type === "select" ? target.name : "",
  ];
  const cover = joined(
    named,
    ...covers(isRecord ? [] : [choiceOf(link)], true, next ? 0.9 : 1),
    ...covers(around, true, 0.85),
    ...covers(next ? [next.title] : [], true, 0.75),
    ...covers(next?.prose ?? [], false, 0.55),
  );
  return { link, screen, cover, named, cost: STEP + (link.writesOnTheWay ? SIDE_EFFECT : 0) };
}

/** A row must be told from the others of its list by something that the request says. */
function withRowCosts(hops: Hop[], request: Request): Hop[] {
  const rows = hops.filter(({ link }) => link.target.by === "row");
  const lists = groupBy(rows, ({ link }) =>
    link.isRecord || !hasWords(link.target.name) ? link.target.role : link.target.name,
  );
  for (const list of lists.values()) {
    const usual = request.nothing.map(
      (_, index) => mean(list.map(({ named }) => at(named, index))) * (1 - 1 / list.length),
    );
    for (const hop of list)
      hop.cost +=
        Math.min(ANY_ROW, 0.6 * Math.log(1 + list.length)) *
        Math.max(0, 1 - request.worth(hop.named, usual));
  }
  return hops;
}

/** Records that the map lacks, one for each value that may name one and each place that rows lead to. */
function searchesOn(hops: readonly Hop[], request: Request, values: readonly Value[]): Hop[] {
  const records = hops.filter(({ link, screen }) => screen.search && link.isRecord);
  const [commonest = []] = [...groupBy(records, ({ link }) => link.to).values()].sort(
    (a, b) => b.length - a.length,
  );
  const [model] = commonest;
  const shapeOf = (text: string): string =>
    text.replace(/\p{L}[\p{L} '’.-]*/gu, "a").replace(/\d+/g, "9");
  const shapes = new Set(commonest.map(({ link }) => shapeOf(link.target.name)));
  return values.flatMap((sought) => {
    if (!model || sought.sought < 0.15 || !shapes.has(shapeOf(sought.text))) return [];
    const named = coverOf(request, sought, 0.55 + 0.3 * sought.sought);
    const cover = joined(named, scaled(request.match(model.screen.title, true).cover, 0.75));
    return { ...model, sought, named, cover, cost: 0.4 };
  });
}

/** The routes from the start page to each skill that account for the most of a request. */
export function routesFor(map: AppMap, request: Request, values: readonly Value[]): Route[] {
  const records = map.screens.flatMap(({ links }) => links.filter(({ isRecord }) => isRecord));
  const unknown = values.filter(
    ({ text }) => !records.some(({ target }) => target.name.toLowerCase() === text.toLowerCase()),
  );
  const known = new Map<MapScreen, Hop[]>();
  const hopsOn = (screen: MapScreen): Hop[] => {
    if (!known.has(screen)) {
      const hops = withRowCosts(
        screen.links.map((link) => hopOf(link, screen, map, request)),
        request,
      );
      known.set(screen, [...hops, ...searchesOn(hops, request, unknown)]);
    }
    return known.get(screen) ?? [];
  };
  type Scored = Route & { score: number };
  // A search is kept apart: its record gains nothing yet from the form that it leads to.
  const beams = [false, true].map(() => new Map<number | string | undefined, Scored[]>());
  let open: [number, Scored][] = [[0, { hops: [], cover: request.nothing, cost: 0, score: 0 }]];
  for (let length = 1; length <= LONGEST_ROUTE; length++) {
    for (const [index, route] of open) {
      for (const hop of hopsOn(at(map.screens, index))) {
        const { to, skill } = hop.link;
        if (
          to !== undefined &&
          (to === index || route.hops.some(({ screen }) => screen === map.screens[to]))
        )
          continue;
        const cost =
          hop.cost +
          (hop.link.isRecord && route.hops.some(({ link }) => link.isRecord) ? SECOND_RECORD : 0);
        const score = route.score + request.worth(hop.cover, route.cover) - cost;
        const best = at(beams, Number([...route.hops, hop].some(({ sought }) => sought)));
        const rivals = best.get(to ?? skill) ?? [];
        if (score <= (rivals[BEAM - 1]?.score ?? Number.NEGATIVE_INFINITY)) continue;
        const longer = {
          hops: [...route.hops, hop],
          cover: joined(route.cover, hop.cover),
          cost: route.cost + cost,
          score,
        };
        best.set(to ?? skill, [...rivals, longer].sort((a, b) => b.score - a.score).slice(0, BEAM));
      }
    }
    open = beams
      .flatMap((best) => [...best])
      .flatMap(([to, routes]) =>
        typeof to === "number"
          ? routes
              .filter(({ hops }) => hops.length === length)
              .map((route): [number, Scored] => [to, route])
          : [],
      );
  }
  return beams
    .flatMap((best) => [...best])
    .flatMap(([key, routes]) => (typeof key === "string" ? routes : []));
}
