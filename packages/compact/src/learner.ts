import { chunk } from "@tandem/core/common";
import { Adam } from "./adam.ts";
import { Batch, type Cell, type Example, type LogProbabilities } from "./batch.ts";
import { headsByRole } from "./card.ts";
import type { CompactModel } from "./model.ts";
import { buildNetwork, weightedLoss } from "./network.ts";
import { type Device, encodeModel, OnnxSession } from "./onnx/session.ts";

/** An example, and how much to raise the log-probability of some of its outputs. */
export interface TrainingExample {
  example: Example;
  targets: readonly (Cell & { weight: number })[];
}

/** A batch runs in parts of like size, because padding costs its square in attention. */
const PART_SIZE = 8;

/** Changes a model's weights by gradient steps, computed on ONNX Runtime. */
export class Learner {
  private readonly adam: Adam;

  private constructor(
    readonly model: CompactModel,
    private readonly session: OnnxSession,
    private readonly forward: OnnxSession,
  ) {
    this.adam = new Adam(model.weights);
  }

  static async open(model: CompactModel): Promise<Learner> {
    const network = buildNetwork(model.card);
    const forward = await OnnxSession.open(encodeModel(network.graph.toProto(network.heads)));
    const loss = weightedLoss(network);
    const gradients = [...network.graph.gradients(loss)].map(([name, gradient]) => [
      `gradient:${name}`,
      gradient,
    ]);
    const graph = network.graph.toProto({ loss, ...Object.fromEntries(gradients) });
    return new Learner(model, await OnnxSession.open(encodeModel(graph)), forward);
  }

  get device(): Device {
    return this.session.device;
  }

  /** The model's answer with its weights as they now are. */
  async read(example: Example): Promise<LogProbabilities> {
    const batch = new Batch([example], this.model.card);
    const output = await this.forward.run({
      ...batch.feeds,
      ...Object.fromEntries(this.model.weights),
    });
    return batch.reader(output);
  }

  /** Each lesson's loss, and the gradient of their sum times `scale`. */
  async differentiate(
    lessons: readonly TrainingExample[],
    scale = 1,
  ): Promise<{ losses: number[]; gradientOf(name: string): Float32Array }> {
    const { card, weights } = this.model;
    const batch = new Batch(
      lessons.map(({ example }) => example),
      card,
    );
    for (const head of headsByRole[card.role]) {
      const input = batch.addHeadInput(head, `${head}Weights`);
      for (const [index, { targets }] of lessons.entries()) {
        for (const target of targets.filter((each) => each.head === head)) {
          const offset = batch.offset(index, target);
          input[offset] = (input[offset] ?? 0) + scale * target.weight;
        }
      }
    }
    const output = await this.session.run({ ...batch.feeds, ...Object.fromEntries(weights) });
    return {
      losses: [...output("loss")].map((loss) => loss / scale),
      gradientOf: (name) => output(`gradient:${name}`),
    };
  }

  /** One gradient step on the mean loss. Returns each lesson's loss before the step. */
  async step(
    lessons: readonly TrainingExample[],
    learningRate: number,
  ): Promise<Map<TrainingExample, number>> {
    const losses = new Map<TrainingExample, number>();
    const valued = ({ example }: TrainingExample): number => Math.sign(example.valueEnds.length);
    const bySize = lessons.toSorted(
      (a, b) => valued(a) - valued(b) || a.example.itemCount - b.example.itemCount,
    );
    for (const part of chunk(bySize, this.device === "cpu" ? PART_SIZE : lessons.length)) {
      const result = await this.differentiate(part, 1 / lessons.length);
      this.adam.accumulate(result.gradientOf);
      for (const [index, lesson] of part.entries()) losses.set(lesson, result.losses[index] ?? 0);
    }
    this.adam.step(learningRate);
    return losses;
  }

  async close(): Promise<void> {
    await Promise.all([this.session.close(), this.forward.close()]);
  }
}
