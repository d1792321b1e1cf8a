import { episodeSchema } from "@tandem/core/agents";
import {
  mineRules,
  type RuleSuggestion,
  ruleKey,
  type StoredEpisode,
  sampleForMining,
} from "@tandem/core/learning";
import {
  getJson,
  hashJson,
  listMinableEpisodes,
  type MinableEpisode,
  MissingBlobError,
  type Store,
} from "@tandem/db";

export type IdentifiedSuggestion = RuleSuggestion & { id: string };

/** What each app's sample gave, by a hash of that sample. */
type Mined = Map<string, IdentifiedSuggestion[]>;

declare global {
  /** Global, because Next loads this module once for the pages and once for the API. */
  var latestMinedRules: Promise<Mined> | undefined;
}

async function mine(
  { blobs }: Store,
  sample: readonly MinableEpisode[],
): Promise<IdentifiedSuggestion[]> {
  const episodes: StoredEpisode[] = [];
  // One at a time, so that other requests are answered in between.
  for (const { id, blob } of sample) {
    try {
      episodes.push({ ...(await getJson(blobs, blob, episodeSchema)), id });
    } catch (error) {
      // One lost episode must not close the page on which the team edits its rules.
      if (!(error instanceof MissingBlobError)) throw error;
      console.error(`Episode ${id} was not mined for rules. ${error.message}`);
    }
  }
  return mineRules(episodes).map((each) => ({ ...each, id: hashJson(ruleKey(each.rule)) }));
}

async function refreshed(store: Store, known: Mined): Promise<Mined> {
  const mined: Mined = new Map();
  for (const sample of sampleForMining(await listMinableEpisodes(store.db))) {
    const key = hashJson(sample.map(({ id, blob }) => id + blob));
    mined.set(key, known.get(key) ?? (await mine(store, sample)));
  }
  return mined;
}

/**
 * What the lab's episodes support now, those that the most failures broke first. Requests take
 * turns, and read again only the apps whose episodes have changed.
 */
export async function minedRules(store: Store): Promise<IdentifiedSuggestion[]> {
  const known = globalThis.latestMinedRules ?? Promise.resolve<Mined>(new Map());
  const mined = known.then((earlier) => refreshed(store, earlier));
  // A failure goes to this caller, and the next starts from what was known before it.
  globalThis.latestMinedRules = mined.catch(() => known);
  return [...(await mined).values()]
    .flat()
    .sort(
      ({ evidence: a, id }, { evidence: b, id: other }) =>
        b.broke - a.broke || b.waited - a.waited || id.localeCompare(other),
    );
}
