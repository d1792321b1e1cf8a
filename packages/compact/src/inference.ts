import { Batch, type EncodedScene, encodeScene, type LogProbabilities } from "./batch.ts";
import type { Card } from "./card.ts";
import type { Scene } from "./features/scene.ts";
import { type CompactModel, fromOnnx } from "./model.ts";
import { type Device, OnnxSession } from "./onnx/session.ts";

/** A model's ONNX file, loaded to answer questions. */
export class LoadedModel {
  readonly card: Card;
  private readonly ids: Map<string, number>;

  private constructor(
    readonly contents: CompactModel,
    private readonly session: OnnxSession,
  ) {
    this.card = contents.card;
    this.ids = new Map(this.card.vocabulary.map((feature, id) => [feature, id]));
  }

  static async load(file: Uint8Array): Promise<LoadedModel> {
    return new LoadedModel(fromOnnx(file), await OnnxSession.open(file));
  }

  encode(scene: Scene): EncodedScene {
    return encodeScene(scene, this.card, (name) => this.ids.get(name));
  }

  get device(): Device {
    return this.session.device;
  }

  /** One scene at a time, so that an answer never depends on its batch. */
  async read(encoded: EncodedScene): Promise<LogProbabilities> {
    const batch = new Batch([encoded], this.card);
    const output = await this.session.run(batch.feeds);
    return batch.reader(output);
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
