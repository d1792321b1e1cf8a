import { type Rule, ruleSchema } from "../../agents/index.ts";
import { groupBy } from "../../common/index.ts";
import { elementOf } from "../../gui/index.ts";
import { isField, phraseWriter } from "./phrases.ts";
import { isSuccess, type ReadEpisode, type Use } from "./uses.ts";

export type MinedRule = Exclude<Rule, { kind: "note" }>;

/** Equal for rules that differ only in their letters' case. */
export const ruleKey = (rule: MinedRule): string =>
  JSON.stringify([
    rule.kind,
    rule.site,
    rule.kind === "before" ? rule.first : "",
    rule.target,
  ]).toLowerCase();

type PhraseOf = (use: Use) => string | undefined;

const carriedOut = ({ uses }: ReadEpisode): Use[] =>
  uses.filter(({ action, refused }) => !refused && action.type !== "hover");

/** A field also goes by its role alone, where it has no name or is one of several. */
function firstsOf(earlier: readonly Use[], phraseOf: PhraseOf): string[] {
  return earlier.flatMap((use) => {
    const { id, role, label } = use.element;
    const phrase = phraseOf(use);
    const isOneOfSeveral = earlier.some(
      ({ element }) => element.role === role && element.id !== id,
    );
    const byRole = isField(use.element) && (isOneOfSeveral || !label || !phrase) ? role : undefined;
    return [byRole, phrase].flatMap((first) => first || []);
  });
}

/** Each press, after what was used before it and is still on its screen. Fields go in any order. */
function orderings(episode: ReadEpisode, site: string, phraseOf: PhraseOf): MinedRule[] {
  const uses = carriedOut(episode);
  return uses.flatMap((press, index) => {
    const target = isField(press.element) ? undefined : phraseOf(press);
    if (!target) return [];
    const earlier = uses.slice(0, index).filter(({ action }) => {
      const still = elementOf(action, press.observation.screen.elements ?? []);
      return still && still !== press.element;
    });
    return firstsOf(earlier, phraseOf).map((first) => ({ kind: "before", site, first, target }));
  });
}

function prohibitions(episode: ReadEpisode, site: string, phraseOf: PhraseOf): MinedRule[] {
  return carriedOut(episode).flatMap((use) => {
    const target = phraseOf(use);
    return target ? [{ kind: "never", site, target }] : [];
  });
}

/** The rules that one job's episodes hint at, in the order in which their targets were used. */
export function candidatesOf(site: string, episodes: readonly ReadEpisode[]): MinedRule[] {
  const phraseOf = phraseWriter(episodes);
  const rules = episodes.flatMap((episode) => {
    if (isSuccess(episode)) return orderings(episode, site, phraseOf);
    return episode.harm ? prohibitions(episode, site, phraseOf) : [];
  });
  return [...groupBy(rules, ruleKey).values()]
    .flatMap((same) => same.slice(0, 1))
    .filter((rule) => ruleSchema.safeParse(rule).success);
}
