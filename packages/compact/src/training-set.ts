import { at, type Random } from "@tandem/core/common";
import { type EncodedScene, encodeScene, NO_FEATURE } from "./batch.ts";
import type { Card } from "./card.ts";
import { isLexical, type Scene } from "./features/scene.ts";
import type { TrainingExample } from "./learner.ts";

/** A word of fewer episodes than this is a name or a random string: nothing to learn from. */
const LEAST_EPISODES = 4;
const MAX_VOCABULARY = 20_000;
/**
 * The chances that a word is hidden from an example, which draws one of them. So no answer hangs on
 * one word, and the network leans on how the sentence and the screen agree.
 */
const WORD_DROPOUTS = [0.1, 0.1, 0.1, 0.1, 0.5];

/** Collects examples, and finds the features in them that are common enough to learn. */
export class TrainingSet {
  readonly examples: TrainingExample[] = [];
  private readonly ids = new Map<string, number>();
  private readonly uses: { name: string; episodes: number; lastEpisode?: string }[] = [];
  private lexical: boolean[] = [];

  constructor(private readonly card: Card) {
    for (const name of card.vocabulary) this.idOf(name);
  }

  /** An episode's examples must be added one after another. `worth` is how many episodes it counts for. */
  add(episode: string, scene: Scene, targets: TrainingExample["targets"], worth = 1): void {
    const encoded = encodeScene(scene, this.card, (name) => {
      const id = this.idOf(name);
      const use = at(this.uses, id);
      if (use.lastEpisode !== episode) use.episodes += worth;
      use.lastEpisode = episode;
      return id;
    });
    this.examples.push({ encoded, targets });
  }

  /** Ends the collection. Returns the features to add to the model, in the order of their new ids. */
  close(): string[] {
    const known = this.card.vocabulary;
    const added = this.uses
      .slice(known.length)
      .filter(({ name, episodes }) => !isLexical(name) || episodes >= LEAST_EPISODES)
      .sort((a, b) => b.episodes - a.episodes)
      .slice(0, Math.max(0, MAX_VOCABULARY - known.length))
      .map(({ name }) => name);
    const vocabulary = [...known, ...added];
    const finalIds = new Map(vocabulary.map((name, id) => [name, id]));
    const renumbered = this.uses.map(({ name }) => finalIds.get(name) ?? NO_FEATURE);
    for (const { encoded } of this.examples) {
      encoded.features = encoded.features.map((id) => renumbered[id] ?? NO_FEATURE);
    }
    this.lexical = vocabulary.map(isLexical);
    return added;
  }

  /** A copy with some words hidden, each wherever it stands, and some meanings. */
  withDropout(encoded: EncodedScene, random: Random): EncodedScene {
    const rate = random.pick(WORD_DROPOUTS);
    const hidden = new Map<number, boolean>();
    const features = encoded.features.map((id) => {
      if (!this.lexical[id]) return id;
      if (!hidden.has(id)) hidden.set(id, random.next() < rate);
      return hidden.get(id) ? NO_FEATURE : id;
    });
    const meanings = encoded.meanings.map((vector) => (random.next() < rate ? undefined : vector));
    return { ...encoded, features, meanings };
  }

  private idOf(name: string): number {
    const known = this.ids.get(name);
    if (known !== undefined) return known;
    this.ids.set(name, this.uses.length);
    return this.uses.push({ name, episodes: 0 }) - 1;
  }
}
