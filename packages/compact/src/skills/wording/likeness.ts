import { at, mean, stemOf, sum } from "@tandem/core/common";
import { EntailmentModel } from "../../encoder/entailment-model.ts";
import { dot, type Vector } from "../../encoder/vectors.ts";
import { type Gist, intents, type Word } from "./gist.ts";
import type { JobProfile } from "./profile.ts";
import type { NamedNumbers } from "./weights.ts";

/** Words less alike than this have nothing to do with each other. */
const UNRELATED = 0.25;
/** Each costs two passes of the entailment model. */
const WORDINGS_COMPARED = 4;

const likeness = (vector: Vector, others: readonly Vector[]): number =>
  Math.max(0, ...others.map((other) => (dot(vector, other) - UNRELATED) / (1 - UNRELATED)));

const vectorsOf = ({ words }: Gist): Vector[] => words.map(({ vector }) => vector);

/** How much of some words' weight the other side's words account for, and the most that one has left. */
function coverage(name: string, words: readonly Word[], others: readonly Vector[]): NamedNumbers {
  const total = sum(words.map(({ weight }) => weight));
  const gaps = words.map(({ vector, weight }) => weight * (1 - likeness(vector, others)));
  const found = total - sum(gaps);
  return {
    [name]: found / (total || 1),
    [`${name} found`]: found,
    [`${name} worst`]: -Math.max(0, ...gaps),
  };
}

/**
 * Each intent has its own weights, since differences are not alike: to ask for `refrain` rules a job
 * out, while one job's wordings may read as `set` and as `stop`.
 */
function intentFeatures(asked: Gist, shown: readonly Gist[]): NamedNumbers {
  const agreement = (of: "operations" | "intents"): number =>
    mean(shown.map((own) => sum(own[of].map((chance, index) => chance * at(asked[of], index)))));
  const features: NamedNumbers = {
    operation: agreement("operations"),
    logOperation: Math.log(agreement("operations")),
    intent: agreement("intents"),
    logIntent: Math.log(agreement("intents")),
  };
  for (const [index, name] of intents.entries()) {
    const chance = at(asked.intents, index);
    const usual = mean(shown.map((own) => at(own.intents, index)));
    features[`asks ${name}`] = Math.max(0, chance - usual);
    features[`lacks ${name}`] = Math.max(0, usual - chance);
    features[`both ${name}`] = Math.min(chance, usual);
  }
  return features;
}

/** Whether a request and a job's wording, with the request's values in it, follow from each other. */
async function entailmentOf(asked: string, shown: string): Promise<NamedNumbers> {
  const model = await EntailmentModel.shared();
  const ways = {
    asked: await model.compare(asked, shown),
    shown: await model.compare(shown, asked),
  };
  return Object.fromEntries(
    Object.entries(ways).flatMap(([premise, chances]) =>
      Object.entries(chances).map(([verdict, chance]) => [
        `${premise} ${verdict}`,
        Math.log(chance),
      ]),
    ),
  );
}

const support = (features: NamedNumbers): number =>
  sum(
    ["asked", "shown"].map(
      (premise) =>
        (features[`${premise} entails`] ?? 0) - (features[`${premise} contradicts`] ?? 0),
    ),
  );

/** Those of the wording that the request agrees with best. */
export async function entailmentFeatures(
  asked: string,
  wordings: readonly string[],
): Promise<NamedNumbers> {
  const tried: NamedNumbers[] = [];
  for (const shown of wordings.slice(0, WORDINGS_COMPARED))
    tried.push(await entailmentOf(asked, shown));
  return tried.reduce((best, each) => (support(each) > support(best) ? each : best));
}

/** How near a request is to a job's wordings. `rivals` are the app's other jobs. */
export function likenessFeatures(
  asked: Gist,
  { gists, slots }: JobProfile,
  rivals: readonly JobProfile[],
): NamedNumbers {
  /** A word tells jobs apart by as much as few of them have it. */
  const telling = (word: Word): Word => {
    const uses = sum(rivals.map(({ stems }) => stems.get(stemOf(word.text)) ?? 0));
    return { ...word, weight: word.weight / (1 + uses) };
  };
  const nearness = ({ vector }: Gist): number => dot(vector, asked.vector);
  const nearest = gists.reduce((a, b) => (nearness(b) > nearness(a) ? b : a));
  const said = vectorsOf(asked);
  const own = [...gists.flatMap(vectorsOf), ...slots.map(({ label }) => label)];
  const fields = slots.filter(({ kind }) => kind !== "record");
  return {
    meaning: nearness(nearest),
    ...intentFeatures(asked, gists),
    ...coverage("recall", nearest.words, said),
    ...coverage("tellingRecall", nearest.words.map(telling), said),
    ...coverage("precision", asked.words, own),
    ...coverage("tellingPrecision", asked.words.map(telling), own),
    saysLittle: Number(said.length < 2),
    length: Math.log(1 + said.length),
    labelsSaid: mean(slots.map(({ label }) => likeness(label, said))),
    fieldsSaid: mean(fields.map(({ label }) => likeness(label, said))),
  };
}
