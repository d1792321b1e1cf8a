import { at, sum } from "@tandem/core/common";
import type { MapSkill } from "@tandem/core/learning";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import type { Vector } from "../../encoder/vectors.ts";
import { gistOf, operations } from "../wording/gist.ts";
import { encodeSentence, tagged } from "../wording/sentence.ts";
import type { WordingWeights } from "../wording/weights.ts";

/** What sort of thing a text asks for, each as a chance. */
export interface Intent {
  /** Of the text without its values. */
  vector: Vector;
  creates: number;
  adds: number;
  deletes: number;
  sets: number;
  refrains: number;
  /** It is a question, or says what not to do. */
  changesNothing: number;
  /** From -1 for removing or turning off to 1 for adding or turning on. */
  direction: number;
}

/** That it asks for what a skill of this kind does. */
export const fitOf = ({ adds, deletes, sets }: Intent, kind: MapSkill["kind"]): number =>
  ({ create: adds, delete: deletes, change: sets })[kind];

export async function intentOf(
  text: string,
  weights: WordingWeights,
  encoder: SentenceEncoder,
): Promise<Intent> {
  const sentence = tagged(await encodeSentence(text, encoder), weights.tagger);
  // A control's name may start with a capital and still be its verb.
  const values = sentence.tags.flatMap(({ other }, first) =>
    other < 0.5 && first > 0 ? { first, last: first } : [],
  );
  const gist = await gistOf(sentence, values, weights.operation, encoder);
  const chance = (...names: string[]): number =>
    sum(names.map((name) => at(gist.operations, operations.indexOf(name))));
  const removes = chance("delete", "unlink", "stop");
  return {
    vector: gist.vector,
    creates: chance("create", "copy"),
    adds: chance("create") + 0.4 * chance("copy", "link", "append", "send"),
    deletes: chance("delete") + 0.8 * chance("unlink") + 0.2 * chance("stop"),
    sets: chance("set", "rename"),
    refrains: chance("refrain"),
    changesNothing: chance("ask", "count", "refrain"),
    direction: chance("create", "link", "start") - removes,
  };
}
