import type { Observation } from "@tandem/core/agents";
import { at, groupBy, sum } from "@tandem/core/common";
import { type Action, actionKey, isGivingUp } from "@tandem/core/gui";
import { LRUCache } from "lru-cache";
import { SentenceEncoder } from "../encoder/sentence-encoder.ts";
import { MapSkills } from "./discovered/map-skills.ts";
import { giveUp, nextAction } from "./routes/follow.ts";
import type { SkillSet } from "./skill.ts";
import { fill, plain } from "./text.ts";
import { InstructionReader, type Reading } from "./wording/reader.ts";

const INSTRUCTIONS_KEPT = 256;
/** Below this, the likeliest reading is not worth naming. */
const FAR_FETCHED = 0.1;

/** Reads an instruction as one of some skills, and follows that skill's routes. */
export class SkillLibrary {
  private static readonly loaded = new WeakMap<SkillSet, Promise<SkillLibrary>>();
  private readonly readings = new LRUCache<string, Reading[]>({
    max: INSTRUCTIONS_KEPT,
    fetchMethod: async (instruction) => this.joined(await this.reader.read(instruction)),
  });

  private constructor(
    private readonly set: SkillSet,
    private readonly reader: InstructionReader,
    private readonly discovered: MapSkills | undefined,
  ) {}

  /** Each set is loaded once. */
  static async of(set: SkillSet): Promise<SkillLibrary> {
    const encoder = await SentenceEncoder.shared();
    const library =
      SkillLibrary.loaded.get(set) ??
      InstructionReader.of(set.skills, set.weights, encoder).then(
        async (reader) =>
          new SkillLibrary(set, reader, set.map && (await MapSkills.of(set.map, set, encoder))),
      );
    SkillLibrary.loaded.set(set, library);
    return library;
  }

  /** The likeliest first. */
  read(instruction: string): Promise<Reading[]> {
    return this.readings.forceFetch(instruction);
  }

  /** It gives up unless it is sure enough of what is asked. */
  async suggest(observation: Observation): Promise<Action> {
    const [best] = await this.read(observation.instruction);
    if (this.discovered && !(best && best.probability >= this.set.confidence))
      return this.discovered.suggest(observation);
    if (!best || best.probability < FAR_FETCHED)
      return giveUp("This is not a job that I was shown.");
    const { wordings, routes } = at(this.set.skills, best.job);
    const meant = JSON.stringify(fill(at(wordings, 0), best.values));
    if (best.probability < this.set.confidence)
      return giveUp(`I am not sure what is asked. The nearest job that I was shown is ${meant}.`);
    if (routes.length === 0) return giveUp(`I was not shown a way to do ${meant}.`);
    return nextAction(routes, best.values, observation);
  }

  /**
   * What a critic may prefer to its suggestion: giving up, and then the next action of each
   * reading that can go on, however unsure.
   */
  async alternatives(observation: Observation): Promise<{ action: Action; probability: number }[]> {
    const readings = await this.read(observation.instruction);
    const onward = readings.flatMap(({ job, values, probability }) => {
      const action = nextAction(at(this.set.skills, job).routes, values, observation);
      return probability > 0 && !isGivingUp(action) ? [{ action, probability }] : [];
    });
    const probability = 1 - sum(onward.map((each) => each.probability));
    const distinct = [...groupBy(onward, ({ action }) => actionKey(action)).values()];
    return [
      { action: giveUp("I am not sure that this is what is asked."), probability },
      ...distinct.map((alike) => at(alike, 0)),
    ];
  }

  /** Skills of one job do not compete: where they agree on the values, their chances add up. */
  private joined(readings: readonly Reading[]): Reading[] {
    const agreeing = (first: Reading, other: Reading): boolean =>
      other.values.every((value) => first.values.some((own) => plain(own) === plain(value))) ||
      first.values.every((value) => other.values.some((own) => plain(own) === plain(value)));
    return [...groupBy(readings, ({ job }) => at(this.set.skills, job).name).values()]
      .map((own) => {
        const first = at(own, 0);
        const chances = own
          .filter((other) => agreeing(first, other))
          .map((each) => each.probability);
        return { ...first, probability: sum(chances) };
      })
      .sort((a, b) => b.probability - a.probability);
  }
}
