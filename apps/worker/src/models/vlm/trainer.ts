import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { FineTuneOptions, PlanGroup, ReinforceOptions, UpdateOptions } from "@tandem/compact";
import type { ObservedStep } from "@tandem/core/agents";
import { at, InputError, mean, Random, range } from "@tandem/core/common";
import {
  type CriticExample,
  criticExamples,
  drawInTurn,
  grounderExamples,
  groupAdvantages,
  isShowable,
  type JudgedPlan,
  type LabelledStep,
  plannerExamples,
  type StepGroup,
  verdictReward,
} from "@tandem/core/learning";
import {
  type Message,
  type Prompt,
  plannerMessages,
  readCritique,
  readPlan,
  type VlmSource,
} from "@tandem/core/llm";
import type { Model } from "@tandem/db";
import type { TrainingHost } from "../backend.ts";
import { CheckpointCopies } from "../checkpoint-copies.ts";
import type { CriticTraining, Trained, Trainer, Updated } from "../trainer.ts";
import { storeAdapter } from "./adapters.ts";
import { sourceOf, weightsOf } from "./machine.ts";
import { runSession, type TrainerConversation } from "./session.ts";

/** A critic's reinforcement samples its verdicts alone, without the corrections that follow them. */
const VERDICTS = { groupSize: 8, passes: 1, temperature: 1, clip: 0.2, kl: 0.01, maxTokens: 3 };
const VERDICT_RATE = 0.1;
/** As `update.py` names it. */
const OPTIMISER_FILE = "optimiser.pt";
const TEXT_SHOWN = 80;
const POINTS_A_CURVE = 50;

type Work = Omit<TrainerConversation, "source" | "weights" | "folder">;

/** It earns nothing, and the run's page shows what was written. */
function unreadable(text: string): JudgedPlan {
  const description = `Unreadable: ${JSON.stringify(text.slice(0, TEXT_SHOWN))}`;
  return {
    plan: { type: "wait", value: "", description },
    passesGate: false,
    votes: [],
    reward: 0,
  };
}

/** Trains LoRA adapters. What a model is asked and what it earns is decided here, not in Python. */
export class VlmTrainer implements Trainer {
  private readonly source: VlmSource & { prompt: Prompt };
  /** Outlasts a failed or cancelled job, so that the next attempt finds the checkpoints. */
  private readonly folder: string;
  private readonly warnings: string[] = [];

  constructor(
    private readonly host: TrainingHost,
    private readonly parent: Model,
    prompt: Prompt,
  ) {
    this.source = { ...sourceOf(parent), prompt };
    this.folder = join(host.config.home, "checkpoints", host.job.stageKey);
  }

  curveInterval(steps: number): number {
    return Math.ceil(steps / POINTS_A_CURVE);
  }

  async fineTune(data: readonly ObservedStep[], settings: FineTuneOptions): Promise<Trained> {
    const examplesOf = this.parent.role === "planner" ? plannerExamples : grounderExamples;
    const taught = this.showable(data, (observed) => observed).map((observed) =>
      examplesOf(this.source.prompt, observed),
    );
    const usable = this.some(taught.flat());
    const idle = taught.filter((own) => own.length === 0).length;
    if (idle > 0)
      this.warnings.push(
        `${idle} of ${data.length} steps were left out, since no words describe a target of theirs.`,
      );
    return this.finish(await this.run("imitation", this.imitation([usable], settings)));
  }

  async reinforce(data: readonly ObservedStep[], settings: ReinforceOptions): Promise<Trained> {
    const { steps, passes, batchSize, groupSize, temperature, clip, kl, learningRate, seed } =
      settings;
    const { prompt, lora } = this.source;
    const drawn = drawInTurn(
      [this.some(this.showable(data, (observed) => observed))],
      Math.ceil(steps / passes) * batchSize,
      new Random("reinforce", seed),
    );
    const groups: PlanGroup[] = [];
    const advantages: NonNullable<Work["grpo"]>["advantages"] = async (sampled) => {
      const read = sampled.map(({ draw, texts }) => {
        const observed = at(drawn, draw);
        const plans = texts.map((text) => readPlan(prompt, observed.observation, { text }).plan);
        return { observed, texts, plans };
      });
      const judged = await settings.judge(
        read.map(({ observed, plans }) => ({
          ...observed,
          plans: plans.flatMap((plan) => plan ?? []),
        })),
      );
      return read.map(({ observed, texts, plans }, index) => {
        const rest = [...at(judged, index)];
        const all = texts.map(
          (text, member) => (plans[member] && rest.shift()) ?? unreadable(text),
        );
        const own = groupAdvantages(all.map(({ reward }) => reward));
        groups.push({
          observed,
          plans: all.map((plan, member) => ({ ...plan, advantage: at(own, member) })),
        });
        return own;
      });
    };
    const result = await this.run("grpo", {
      ...{ steps, batchSize, learningRate, seed },
      examples: drawn.map(({ observation }) => ({
        messages: () => plannerMessages(prompt, observation),
      })),
      grpo: { groupSize, passes, temperature, clip, kl, maxTokens: lora.maxTokens, advantages },
      async onStep(report) {
        if (report.step % passes === 0 || report.step === steps)
          await settings.onBatch({ ...report, groups: groups.splice(0) });
      },
    });
    return this.finish(result);
  }

  async update(
    reference: Model,
    data: readonly StepGroup[],
    settings: UpdateOptions,
  ): Promise<Updated> {
    const { passes, batchSize, temperature, clip, kl, learningRate, seed } = settings;
    const written = data.flatMap(({ observation, samples }) =>
      samples.flatMap(({ output: answer, cutOff, advantage }) => {
        const messages = (): Message[] => plannerMessages(this.source.prompt, observation);
        return answer === undefined ? [] : { messages, answer, cutOff, advantage };
      }),
    );
    const shuffled = new Random("update", seed, written.length).shuffled(written);
    const batches = Math.ceil(shuffled.length / batchSize);
    // The last batch is filled up with examples that have no advantage.
    const examples = range(batches * batchSize).map(
      (draw) => shuffled[draw] ?? { ...at(shuffled, draw % shuffled.length), advantage: 0 },
    );

    // Nothing of an earlier attempt is kept, since its steps would be missing from the reports.
    await rm(this.folder, { recursive: true, force: true });
    await mkdir(this.folder, { recursive: true });
    const state = join(this.folder, OPTIMISER_FILE);
    if (settings.optimiser) await writeFile(state, settings.optimiser);
    const steps = batches * passes;
    const result = await this.run("update", {
      ...{ steps, batchSize, learningRate, seed, examples },
      update: {
        ...{ passes, temperature, clip, kl },
        reference: (await weightsOf(this.host, reference)).adapter,
        optimiser: settings.optimiser ? state : null,
      },
      onStep: (report) => settings.onStep({ ...report, fraction: report.step / steps }),
    });
    const optimiser = await readFile(join(this.folder, "update", OPTIMISER_FILE));
    return { ...(await this.finish(result)), optimiser };
  }

  async trainCritic(data: readonly LabelledStep[], settings: CriticTraining): Promise<Trained> {
    const usable = this.some(
      this.showable(data, ({ observed }) => observed).flatMap((labelled) =>
        criticExamples(this.source.prompt, labelled, settings.rules),
      ),
    );
    // Right and wrong actions come equally often, however many there are of each.
    const piles = [true, false].map((side) => usable.filter(({ right }) => right === side));
    const imitated = await this.run("imitation", this.imitation(piles, settings));
    if (settings.reinforceSteps === 0) return this.finish(imitated);
    return this.finish(
      await this.run("verdicts", this.verdicts(piles, settings), imitated.adapter),
    );
  }

  private imitation(piles: readonly Work["examples"][], settings: FineTuneOptions): Work {
    const { steps, batchSize, learningRate, seed } = settings;
    return {
      ...{ steps, batchSize, learningRate, seed },
      examples: drawInTurn(piles, steps * batchSize, new Random("fine-tune", seed)),
      onStep: ({ step, loss }) => settings.onStep(step, loss),
    };
  }

  /** Rewards are not divided by their deviation, which would make the two penalties equal. */
  private verdicts(piles: readonly CriticExample[][], settings: CriticTraining): Work {
    const { reinforceSteps: steps, batchSize, seed } = settings;
    const examples = drawInTurn(piles, steps * batchSize, new Random("verdicts", seed));
    const earned: number[] = [];
    const advantages: NonNullable<Work["grpo"]>["advantages"] = async (sampled) =>
      sampled.map(({ draw, texts }) => {
        const { question, right } = at(examples, draw);
        const rewards = texts.map((text) => {
          const { accepted, unparsable } = readCritique(this.source.prompt, question, { text });
          return unparsable ? verdictReward(true, false) : verdictReward(accepted, right);
        });
        earned.push(...rewards);
        return rewards.map((reward) => reward - mean(rewards));
      });
    return {
      ...{ steps, batchSize, seed, examples },
      learningRate: VERDICT_RATE * settings.learningRate,
      grpo: { ...VERDICTS, advantages },
      onStep: ({ step }) => settings.onVerdicts(settings.steps + step, mean(earned.splice(0))),
    };
  }

  private showable<T>(data: readonly T[], stepOf: (item: T) => ObservedStep): T[] {
    const shown = data.filter((item) => isShowable(this.source.prompt, stepOf(item)));
    if (shown.length < data.length) {
      this.warnings.push(
        `${data.length - shown.length} of ${data.length} steps were left out, since they have no screenshot or their target is outside the tile.`,
      );
    }
    return shown;
  }

  private some<T>(examples: T[]): T[] {
    if (examples.length > 0) return examples;
    throw InputError.at(
      "dataset",
      `none of its steps can teach this ${this.parent.role}. A step needs a screenshot, and an element, a verified plan or an instruction of its own that describes its target.`,
    );
  }

  private async run(name: string, work: Work, from?: string): ReturnType<typeof runSession> {
    const { host, source } = this;
    const own = await weightsOf(host, this.parent);
    const weights = { ...own, adapter: from ?? own.adapter };
    return runSession(host, { ...work, source, weights, folder: join(this.folder, name) });
  }

  private async finish({ adapter, device }: { adapter: string; device: string }): Promise<Trained> {
    // An adapter is stored with the dialect that it was taught.
    const model = { ...(await storeAdapter(this.host.store.blobs, adapter)), source: this.source };
    await rm(this.folder, { recursive: true, force: true });
    await new CheckpointCopies(this.host, this.folder).remove();
    return { model, device, warnings: this.warnings };
  }
}
