import { chunk } from "@tandem/core/common";
import { Adam } from "./adam.ts";
import { Batch, type Cell, type EncodedScene, type LogProbabilities } from "./batch.ts";
import { headsByRole } from "./card.ts";
import type { CompactModel } from "./model.ts";
import { buildNetwork, weightedLoss } from "./network.ts";
import { type Device, encodeModel, OnnxSession } from "./onnx/session.ts";

/** An example, and how much to raise the log-probability of some of its outputs. */
export interface TrainingExample {
  encoded: EncodedScene;
  targets: readonly (Cell & { weight: number })[];
}

/** A batch runs in parts of like size, because padding costs its square in attention. */
const PART_SIZE = 8;

/** Changes a model's weights by gradient steps, computed on ONNX Runtime. */
export class Learner {
  readonly adam: Adam;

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
  async read(encoded: EncodedScene): Promise<LogProbabilities> {
    const batch = new Batch([encoded], this.model.card);
    const output = await this.forward.run({
      ...batch.feeds,
      ...Object.fromEntries(this.model.weights),
    });
    return batch.reader(output);
  }

  /** Each example's loss, and the gradient of their sum times `scale`. */
  async differentiate(
    examples: readonly TrainingExample[],
    scale = 1,
  ): Promise<{ losses: number[]; gradientOf(name: string): Float32Array }> {
    const { card, weights } = this.model;
    const batch = new Batch(
      examples.map(({ encoded }) => encoded),
      card,
    );
    for (const head of headsByRole[card.role]) {
      const input = batch.addHeadInput(head, `${head}Weights`);
      for (const [index, { targets }] of examples.entries()) {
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

  /** One gradient step on the mean loss. Returns each example's loss before the step. */
  async step(
    examples: readonly TrainingExample[],
    learningRate: number,
  ): Promise<Map<TrainingExample, number>> {
    const losses = new Map<TrainingExample, number>();
    const valued = ({ encoded }: TrainingExample): number => Math.sign(encoded.valueEnds.length);
    const bySize = examples.toSorted(
      (a, b) => valued(a) - valued(b) || a.encoded.itemCount - b.encoded.itemCount,
    );
    for (const part of chunk(bySize, this.device === "cpu" ? PART_SIZE : examples.length)) {
      const result = await this.differentiate(part, 1 / examples.length);
      this.adam.accumulate(result.gradientOf);
      for (const [index, example] of part.entries()) losses.set(example, result.losses[index] ?? 0);
    }
    this.adam.step(learningRate);
    return losses;
  }

  async close(): Promise<void> {
    await Promise.all([this.session.close(), this.forward.close()]);
  }
}
