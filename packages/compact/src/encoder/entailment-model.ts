import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { at, range } from "@tandem/core/common";
import { OnnxSession } from "../onnx/session.ts";
import { loadedOnce, pinnedFile } from "./files.ts";
import { robertaModel } from "./roberta.ts";
import { Safetensors } from "./safetensors.ts";
import { meanOf, softmax, type Vector } from "./vectors.ts";

/** Stored skills hold weights that were fitted to its outputs, so another model needs another format. */
const MODEL = {
  name: "cross-encoder/nli-MiniLM2-L6-H768",
  revision: "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
  sha256: {
    "model.safetensors": "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35",
    "tokenizer.json": "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6",
  },
};
export const STATE_WIDTH = 768;
/** Its last layers know more of the verdict and less of the words, and so tag values less well. */
const SHAPE = { layers: 6, heads: 12, width: STATE_WIDTH, stateLayers: 4 };
/** Of each text, so that two fit its 512 places with their marks. The rest is cut. */
const MOST_PIECES = 254;
const [OPENING, CLOSING] = [0, 2];
/** RoBERTa counts places from after its padding's id. */
const FIRST_PLACE = 2;

/** What one text makes of another, as chances that add up to 1. */
export interface Entailment {
  contradicts: number;
  entails: number;
  neutral: number;
}

/** A frozen model that was trained to tell whether one sentence follows from another. It reads capitals. */
export class EntailmentModel {
  static readonly shared = loadedOnce(async (): Promise<EntailmentModel> => {
    const vocabulary = await readFile(await pinnedFile(MODEL, "tokenizer.json"), "utf8");
    const weights = new Safetensors(await pinnedFile(MODEL, "model.safetensors"));
    const session = await OnnxSession.open(robertaModel(weights, SHAPE));
    return new EntailmentModel(new Tokenizer(JSON.parse(vocabulary), {}), weights, session);
  });

  private constructor(
    private readonly tokenizer: Tokenizer,
    private readonly weights: Safetensors,
    private readonly session: OnnxSession,
  ) {}

  /** It takes 5 to 10 ms. */
  async compare(premise: string, hypothesis: string): Promise<Entailment> {
    const cut = (text: string): number[] => this.piecesOf(text).slice(0, MOST_PIECES);
    const output = await this.read([...cut(premise), CLOSING, CLOSING, ...cut(hypothesis)]);
    const chances = softmax([...output("logits")]);
    return { contradicts: at(chances, 0), entails: at(chances, 1), neutral: at(chances, 2) };
  }

  /** A state for each word of a sentence. A word starts with the space before it, if it has one. */
  async statesOf(words: readonly string[]): Promise<Vector[]> {
    const pieces = words.map((word) => this.piecesOf(word));
    const read = pieces.flat().slice(0, 2 * MOST_PIECES);
    const all = (await this.read(read))("states");
    const states = range(read.length, 1).map((index) =>
      all.subarray(index * STATE_WIDTH, (index + 1) * STATE_WIDTH),
    );
    return pieces.map(({ length }) => meanOf(states.splice(0, length), STATE_WIDTH));
  }

  private piecesOf(text: string): number[] {
    return this.tokenizer.encode(text, { add_special_tokens: false }).ids;
  }

  private read(pieces: readonly number[]): Promise<(output: string) => Float32Array> {
    const ids = [OPENING, ...pieces, CLOSING];
    const data = new Float32Array(ids.length * STATE_WIDTH);
    const row = (table: string, index: number): Vector =>
      this.weights.row(`roberta.embeddings.${table}_embeddings.weight`, index);
    const type = row("token_type", 0);
    for (const [place, id] of ids.entries()) {
      const [word, position] = [row("word", id), row("position", FIRST_PLACE + place)];
      data.set(
        word.map((each, index) => each + (position[index] ?? 0) + (type[index] ?? 0)),
        place * STATE_WIDTH,
      );
    }
    return this.session.run({ embedded: { data, shape: [ids.length, STATE_WIDTH] } });
  }
}
