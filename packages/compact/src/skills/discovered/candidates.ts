import { at, groupBy } from "@tandem/core/common";
import type { AppMap, MapField, MapLink, MapSkill } from "@tandem/core/learning";
import { type Candidate, lastOf } from "./candidate.ts";
import { type Entry, FormReader } from "./entries.ts";
import { joined } from "./request.ts";
import { choiceOf, type Hop, type Route, routesFor } from "./routes.ts";
import { type Reading, scored } from "./score.ts";
import { valuesOf } from "./values.ts";

/** In words' worth: sending a blank form with no text in it. */
const NO_TEXT = 0.7;
/** How like a word of a button's name a request's word must be. */
const NAMED = 0.4;

const hasRow = ({ hops }: Route): boolean => hops.some(({ link }) => link.target.by === "row");

/** A form for something new is the same wherever it is opened, so a record on the way there means nothing. */
function withoutDetours(
  routes: readonly Route[],
  { id, kind }: MapSkill,
  map: AppMap,
): readonly Route[] {
  const standsAlone = map.screens.some(
    ({ isOfRecord, links }) =>
      !isOfRecord && links.some(({ skill, target }) => skill === id && target.by !== "row"),
  );
  if (kind !== "create" || !standsAlone) return routes;
  const direct = routes.filter((route) => !hasRow(route));
  return direct.filter(({ hops }) => direct.every((other) => other.hops.length >= hops.length));
}

/** Every route of a map that a request may mean, with what it would enter. The best first. */
export function candidatesFor(map: AppMap, reading: Reading): Candidate[] {
  const { request, intent } = reading;
  const values = valuesOf(request);
  const agreement = ({ target, isOn }: MapField): number =>
    intent.direction *
    (target.role === "checkbox" ? (isOn ? -1 : 1) : reading.directionOf(target.name));
  const forms = new Map<number, FormReader>();
  function formOf({ link, screen }: Hop, skill: MapSkill): FormReader | undefined {
    if (!link.form) return undefined;
    const { index } = link.form;
    const isOfRecord = screen.isOfRecord && skill.kind === "change";
    const form =
      forms.get(index) ??
      new FormReader(at(map.forms, index), isOfRecord, request, values, agreement);
    forms.set(index, form);
    return form;
  }

  function along(route: Route, skill: MapSkill): Candidate[] {
    const { hops, cover } = route;
    const named = joined(
      request.nothing,
      ...hops.filter(({ link }) => link.target.by === "row").map((hop) => hop.named),
    );
    let ways: Entry[][][] = [[]];
    for (const hop of hops) {
      const own = [
        ...(formOf(hop, skill)?.fillings(cover, named) ?? []),
        ...(hop.link.form?.needsInput ? [] : [[]]),
      ];
      ways = ways.flatMap((way) => own.map((entries) => [...way, entries]));
    }
    const last = lastOf(hops);
    return ways.map((entries) => {
      const lacksText =
        last.link.form?.needsInput && formOf(last, skill)?.lacksText(entries.flat());
      return scored(
        { ...route, cost: route.cost + (lacksText ? NO_TEXT : 0) },
        skill,
        entries,
        reading,
      );
    });
  }

  const saving = new Set(map.skills.flatMap(({ id, edits }) => (edits ? id : [])));
  /** Beside a button that only saves, one that does more, such as Publish, must be asked for. */
  function isAskedFor({ hops }: Route): boolean {
    const { link, screen } = lastOf(hops);
    const saves = ({ skill = "" }: MapLink): boolean => saving.has(skill);
    if (!link.form || saves(link) || !screen.links.some(saves)) return true;
    const { cover } = request.match(choiceOf(link), true);
    return request.words.some(({ value }, place) => value < 0.5 && at(cover, place) > NAMED);
  }

  const routes = groupBy(
    routesFor(map, request, values).filter(isAskedFor),
    ({ hops }) => lastOf(hops).link.skill,
  );
  return map.skills
    .flatMap((skill) =>
      withoutDetours(routes.get(skill.id) ?? [], skill, map).flatMap((route) =>
        along(route, skill),
      ),
    )
    .sort((a, b) => b.score - a.score);
}
