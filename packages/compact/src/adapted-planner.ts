import { type Observation, observeSteps, type Plan, type PlanOptions } from "@tandem/core/agents";
import { mean, type Random, range, tokenise, wordsOf } from "@tandem/core/common";
import type { Element, Step } from "@tandem/core/gui";
import { standsOut } from "@tandem/core/heuristics";
import type { AdaptedPlanner } from "@tandem/core/learning";
import { type EncodedScene, encodeScene, type LogProbabilities } from "./batch.ts";
import type { Card } from "./card.ts";
import { plannerExamples } from "./examples.ts";
import { isLexical, type Scene } from "./features/scene.ts";
import { withRepertoire } from "./fine-tune.ts";
import type { LoadedModel } from "./inference.ts";
import { Learner, type TrainingExample } from "./learner.ts";
import { withFeatures } from "./model.ts";
import { CompactPlanner } from "./planner.ts";

const BATCH_SIZE = 8;
const LEARNING_RATE = 0.001;
/** Practice ends early at this loss. */
const LEARNED = 0.15;
/** Rows of the embedding for features that the planner has not met. */
const SPARE_FEATURES = 300;

/**
 * A private copy of a planner, which takes a few gradient steps on each new find. It serves one
 * task for one round, and is thrown away: the planner itself learns from the dataset.
 */
export class CompactAdaptedPlanner implements AdaptedPlanner {
  card: Card;
  private learner: Learner | undefined;
  private readonly ids: Map<string, number>;
  private readonly examples: TrainingExample[] = [];
  /** Episodes that have not yet been made into examples, since most tasks never need practice. */
  private readonly waiting: Step[] = [];

  constructor(
    private readonly master: LoadedModel,
    private readonly steps: number,
    private readonly random: Random,
  ) {
    this.card = master.card;
    this.ids = new Map(master.card.vocabulary.map((feature, id) => [feature, id]));
  }

  plan(observations: readonly Observation[], options: PlanOptions): Promise<Plan[][]> {
    return new CompactPlanner(this).plan(observations, options);
  }

  encode(scene: Scene): EncodedScene {
    return encodeScene(scene, this.card, (name) => this.ids.get(name));
  }

  read(encoded: EncodedScene): Promise<LogProbabilities> {
    return (this.learner ?? this.master).read(encoded);
  }

  async learn(steps: readonly Step[], hard: boolean): Promise<void> {
    if (!hard) return void this.waiting.push(...steps);
    const spares = range(SPARE_FEATURES).map((index) => `spare:${index}`);
    this.learner ??= await Learner.open(withFeatures(this.master.contents, spares, this.random));
    this.addExamples(this.waiting.splice(0));
    const newest = this.addExamples(steps);
    if (newest.length === 0) return;
    for (const _ of range(this.steps)) {
      const batch = range(BATCH_SIZE).map((place) => ({
        ...this.random.pick(place % 2 === 0 ? newest : this.examples),
      }));
      const losses = await this.learner.step(batch, LEARNING_RATE);
      if (mean([...losses.values()]) < LEARNED) return;
    }
  }

  async close(): Promise<void> {
    await this.learner?.close();
  }

  private addExamples(steps: readonly Step[]): TrainingExample[] {
    const observed = observeSteps(steps);
    this.card = withRepertoire(this.card, observed);
    const steady = new Set(observed.flatMap(({ observation }) => steadyWords(observation)));
    const idOf = (name: string): number | undefined =>
      this.ids.get(name) ?? this.enrol(name, steady);
    const added = observed
      .flatMap((each) => plannerExamples(each, this.card).drafts)
      .map(({ scene, targets }) => ({
        encoded: encodeScene(scene, this.card, idOf),
        // It points by itself, so wording would only hold the loss up.
        targets: targets.filter(({ head }) => head !== "style"),
      }));
    this.examples.push(...added);
    return added;
  }

  private enrol(feature: string, steady: ReadonlySet<string>): number | undefined {
    const isFull = this.ids.size >= this.card.vocabulary.length + SPARE_FEATURES;
    const word = feature.slice(feature.indexOf(":") + 1);
    if (isFull || (isLexical(feature) && !steady.has(word))) return undefined;
    this.ids.set(feature, this.ids.size);
    return this.ids.size - 1;
  }
}

/** The words that the next seed is likely to have too. Any other new word may be a name. */
function steadyWords({ instruction, screen: { elements = [] } }: Observation): string[] {
  const named = ({ role, states }: Element): boolean =>
    role === "button" || role === "link" || Boolean(states?.includes("editable"));
  return [
    ...tokenise(instruction).flatMap((token) => (standsOut(token) ? [] : token.words)),
    ...elements.flatMap(({ hints = [] }) => hints),
    ...elements.filter(named).flatMap(({ text, label }) => wordsOf(label ?? text)),
  ];
}
