import type { Episode } from "../../agents/index.ts";
import { at, groupBy, wordsOf } from "../../common/index.ts";
import { candidatesOf, ruleKey } from "./candidates.ts";
import { covers } from "./covers.ts";
import { type Case, type Findings, tryRule } from "./findings.ts";
import { appScopeOf, jobOf } from "./scope.ts";
import { type RuleSuggestion, suggestionOf } from "./suggestion.ts";
import { type ReadEpisode, type StoredEpisode, withUses } from "./uses.ts";

/** Each counts distinct seeds of one job. */
export const FEWEST_SUCCESSES = 5;
const FEWEST_HARMS = 3;
const FEWEST_JOBS_OF_AN_APP = 2;

const seedsIn = (episodes: readonly Episode[]): number =>
  new Set(episodes.map(({ seed }) => seed)).size;
const seedsOf = (cases: readonly Case[]): number => seedsIn(cases.map(({ episode }) => episode));

function isSupported({ rule, successes, waited, broke }: Findings): boolean {
  if (rule.kind === "before")
    return seedsOf(waited) >= FEWEST_SUCCESSES && waited.length > successes.length / 2;
  // Without successes, even the button that the job needs would always have done harm.
  return (
    seedsIn(successes) >= FEWEST_SUCCESSES &&
    seedsOf(broke) >= FEWEST_HARMS &&
    broke.every(({ episode }) => episode.harm)
  );
}

/** An order that every failure kept too is only the agent's habit. */
const hasContrast = ({ reached, broke }: Findings): boolean =>
  reached.length === 0 || broke.length > 0;

/**
 * The orders that several jobs share, for their whole app. Not those of a bare role, since other
 * forms have optional fields. Nor `never`: what does harm in one job is what another asks for.
 */
function widened(found: readonly Findings[], episodes: readonly ReadEpisode[]): Findings[] {
  const wider = found.flatMap(({ rule, tasks }) =>
    rule.kind === "before" && wordsOf(rule.first).length > 1
      ? [{ ...rule, site: appScopeOf(at(tasks, 0)) }]
      : [],
  );
  return [...groupBy(wider, ruleKey).values()]
    .filter((jobs) => jobs.length >= FEWEST_JOBS_OF_AN_APP)
    .flatMap((jobs) => tryRule(at(jobs, 0), episodes) ?? []);
}

/** Of the controls on one way to harm, only the first, where the episodes left the successes' way. */
function repeatsHarm({ rule, broke }: Findings, other: Findings): boolean {
  if (rule.kind !== "never" || other.rule.kind !== "never") return false;
  return broke.every(({ episode, step }) =>
    other.broke.some((each) => each.episode === episode && each.step <= step),
  );
}

const makesRedundant = (one: Findings, other: Findings): boolean =>
  covers(one.rule, other) || repeatsHarm(other, one);

/** Of two that say the same, the earlier stays. */
const withoutRedundant = (all: readonly Findings[]): Findings[] =>
  all.filter(
    (own, index) =>
      !all.some(
        (other, position) =>
          position !== index &&
          makesRedundant(other, own) &&
          (position < index || !makesRedundant(own, other)),
      ),
  );

/**
 * The `before` and `never` rules that these episodes support. Each was tried with `breaksRule` on
 * all of them that it applies to. The caller keeps test episodes out.
 */
export function mineRules(stored: readonly StoredEpisode[]): RuleSuggestion[] {
  const episodes = stored.map(withUses);
  const found = [...groupBy(episodes, ({ task }) => jobOf(task))].flatMap(([job, own]) =>
    withoutRedundant(
      candidatesOf(job, own)
        .flatMap((rule) => tryRule(rule, episodes) ?? [])
        .filter(isSupported),
    ),
  );
  const all = [...widened(found, episodes), ...found].filter(hasContrast);
  return withoutRedundant(all).map(suggestionOf);
}
