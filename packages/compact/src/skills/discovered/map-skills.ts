import type { Observation } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import type { Action } from "@tandem/core/gui";
import type { AppMap } from "@tandem/core/learning";
import { LRUCache } from "lru-cache";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { giveUp } from "../routes/follow.ts";
import type { SkillSet } from "../skill.ts";
import { InstructionReader } from "../wording/reader.ts";
import { summaryOf } from "./candidate.ts";
import { QUANTIFIERS } from "./confidence.ts";
import { followPlan, type Plan, type PlanStep, stepsOf } from "./plan.ts";
import { MapReader } from "./reader.ts";
import { type RecordJob, recordJobsOf } from "./record-jobs.ts";
import { CONJUNCTION, wordsIn } from "./request.ts";

const INSTRUCTIONS_KEPT = 256;
/** Below this, the likeliest reading is not worth naming. */
const FAR_FETCHED = 0.1;

/** The skills that exploring found. It plans a whole instruction at once, and then follows the plan. */
export class MapSkills {
  /** A plan, or why there is none. */
  private readonly plans = new LRUCache<string, PlanStep[] | string>({
    max: INSTRUCTIONS_KEPT,
    fetchMethod: (instruction) => this.plan(instruction),
  });

  private constructor(
    private readonly start: string,
    private readonly confidence: number,
    private readonly reader: MapReader,
    private readonly jobs: readonly RecordJob[],
    private readonly jobReader: InstructionReader,
  ) {}

  static async of(
    map: AppMap,
    { confidence, weights }: SkillSet,
    encoder: SentenceEncoder,
  ): Promise<MapSkills> {
    const jobs = recordJobsOf(map);
    const reader = await MapReader.of(map, weights, encoder);
    const jobReader = await InstructionReader.of(jobs, weights, encoder);
    return new MapSkills(map.start, confidence, reader, jobs, jobReader);
  }

  async suggest(observation: Observation): Promise<Action> {
    const plan = await this.plans.forceFetch(observation.instruction);
    return typeof plan === "string" ? giveUp(plan) : followPlan(plan, this.start, observation);
  }

  /** It starts on no part unless it is sure of all. */
  private async plan(instruction: string): Promise<PlanStep[] | string> {
    const { start, confidence } = this;
    const parts = await this.reader.read(instruction);
    const [weakest] = parts.toSorted((a, b) => a.confidence - b.confidence);
    const single =
      weakest &&
      parts.length === 1 &&
      (await this.planOnOneRecord(instruction, weakest.confidence));
    if (single) return stepsOf(single, wordsIn(instruction));
    if (!weakest || weakest.confidence < Math.min(FAR_FETCHED, confidence))
      return "I found no way to do this in the app.";
    if (weakest.confidence < confidence)
      return `I am not sure what is asked. The nearest that I found is ${JSON.stringify(summaryOf(weakest.candidate))}.`;
    const restart: PlanStep = { type: "navigate", text: start };
    return parts
      .flatMap(({ candidate }) => [restart, ...stepsOf(candidate, wordsIn(instruction))])
      .slice(1);
  }

  /**
   * The fitted reader follows indirect wordings better than the map's, but knows fewer sorts of job.
   * `rival` is how sure the map's is.
   */
  private async planOnOneRecord(instruction: string, rival: number): Promise<Plan | undefined> {
    const [best] = await this.jobReader.read(instruction);
    if (!best || best.probability < Math.max(this.confidence, rival)) return undefined;
    const values = best.values.flatMap(wordsIn);
    const mayAskForMore = (word: string): boolean =>
      !values.includes(word) && (CONJUNCTION.test(word) || QUANTIFIERS.test(word));
    if (wordsIn(instruction).some(mayAskForMore)) return undefined;
    // "Don't deactivate it" has the words of "Mark it as not active".
    if (await this.reader.refrains(instruction)) return undefined;
    return at(this.jobs, best.job).planFor(best.values);
  }
}
