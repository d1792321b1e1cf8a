import { readFile } from "node:fs/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { range } from "@tandem/core/common";
import { LRUCache } from "lru-cache";
import { OnnxSession } from "../onnx/session.ts";
import { loadedOnce, pinnedFile } from "./files.ts";
import { directionOf, type Vector } from "./vectors.ts";

/** Stored models were trained on its vectors, so another encoder needs another model format. */
const MODEL = {
  name: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  sha256: {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
  },
};
export const ENCODER_WIDTH = 384;
/** The longest input that the encoder was trained on, in word pieces. The rest is cut. */
const MOST_PIECES = 254;
const COMMON_WORDS = 600;
const TEXTS_KEPT = 20_000;

/**
 * The frozen pretrained text encoder. It reads one text at a time, since its 8-bit arithmetic would
 * otherwise make a vector depend on its batch.
 */
export class SentenceEncoder {
  static readonly shared = loadedOnce(async (): Promise<SentenceEncoder> => {
    const vocabulary = await readFile(await pinnedFile(MODEL, "tokenizer.json"), "utf8");
    const model = await readFile(await pinnedFile(MODEL, "onnx/model_quantized.onnx"));
    const session = await OnnxSession.open(model);
    return new SentenceEncoder(new Tokenizer(JSON.parse(vocabulary), {}), session);
  });

  private readonly known = new LRUCache<string, Vector>({ max: TEXTS_KEPT });

  private constructor(
    private readonly tokenizer: Tokenizer,
    private readonly session: OnnxSession,
  ) {}

  /** A text's meaning, as a unit vector. It takes 2 to 5 ms, unless the text was met before. */
  async embed(text: string): Promise<Vector> {
    const vector =
      this.known.get(text) ?? directionOf(await this.read(this.piecesOf(text)), ENCODER_WIDTH);
    this.known.set(text, vector);
    return vector;
  }

  /** A unit vector for each word, as it is meant in this sentence. */
  async embedInContext(words: readonly string[]): Promise<Vector[]> {
    const pieces = words.map((word) => this.piecesOf(word));
    const vectors = (await this.read(pieces.flat())).slice(1, -1);
    return pieces.map(({ length }) => directionOf(vectors.splice(0, length), ENCODER_WIDTH));
  }

  /** From 0 for "the" to 1 for most words. The vocabulary lists its words from the commonest down. */
  rarityOf(word: string): number {
    const [commonest = 0] = this.piecesOf("the");
    const [first = 0, ...rest] = this.piecesOf(word);
    if (rest.length > 0 || /\d/.test(word)) return 1;
    return Math.min(1, Math.log(Math.max(1, first - commonest)) / Math.log(COMMON_WORDS)) ** 2;
  }

  private piecesOf(text: string): number[] {
    return this.tokenizer.encode(text, { add_special_tokens: false }).ids;
  }

  /** One vector for each piece, between those of the opening and the closing mark. */
  private async read(pieces: readonly number[]): Promise<Vector[]> {
    const marks = this.tokenizer.encode("").ids;
    const ids = marks.toSpliced(1, 0, ...pieces.slice(0, MOST_PIECES));
    const shape = [1, ids.length];
    const output = await this.session.run({
      input_ids: { data: BigInt64Array.from(ids, BigInt), shape },
      attention_mask: { data: new BigInt64Array(ids.length).fill(1n), shape },
      token_type_ids: { data: new BigInt64Array(ids.length), shape },
    });
    const states = output("last_hidden_state");
    return range(ids.length).map((index) =>
      states.subarray(index * ENCODER_WIDTH, (index + 1) * ENCODER_WIDTH),
    );
  }
}
