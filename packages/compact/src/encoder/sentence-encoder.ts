import { Tokenizer } from "@huggingface/tokenizers";
import { range } from "@tandem/core/common";
import { LRUCache } from "lru-cache";
import { OnnxSession } from "../onnx/session.ts";
import { encoderFile } from "./files.ts";
import { directionOf, type Vector } from "./vectors.ts";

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
  private static loading?: Promise<SentenceEncoder>;
  private readonly known = new LRUCache<string, Vector>({ max: TEXTS_KEPT });

  private constructor(
    private readonly tokenizer: Tokenizer,
    private readonly session: OnnxSession,
  ) {}

  /** A process loads it once. */
  static shared(): Promise<SentenceEncoder> {
    SentenceEncoder.loading ??= SentenceEncoder.load().catch((error: unknown) => {
      SentenceEncoder.loading = undefined;
      throw error;
    });
    return SentenceEncoder.loading;
  }

  private static async load(): Promise<SentenceEncoder> {
    const vocabulary = JSON.parse(new TextDecoder().decode(await encoderFile("tokenizer.json")));
    const session = await OnnxSession.open(await encoderFile("onnx/model_quantized.onnx"));
    return new SentenceEncoder(new Tokenizer(vocabulary, {}), session);
  }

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
