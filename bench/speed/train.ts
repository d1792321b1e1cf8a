import {
  Learner,
  NO_FEATURE,
  parameterCount,
  plannerExamples,
  type TrainingExample,
  TrainingSet,
  withFeatures,
} from "@tandem/compact";
import { at, chunk, mean, Random, range } from "@tandem/core/common";
import { z } from "zod";
import { ensureTrainer } from "../../apps/worker/src/models/vlm/install.ts";
import { cacheFolder } from "../../bin/folders.js";
import { type Benchmark, rounded } from "../benchmark.ts";
import { Peer } from "./peer.ts";
import { defaultModel, quickSteps } from "./quick-steps.ts";
import { interleave, ratiosOf } from "./rounds.ts";

const TARGETS = { pytorch: 0.8 };
const STEPS_A_ROUND = 60;
const BATCH_SIZE = 32;
const LEARNING_RATE = 0.001;
/** PyTorch splits a batch in whichever of these ways is quickest for it. */
const PART_SIZES = [8, 16, 32];
/** Over this many steps the two sides' losses must agree. Later, rounding drives them apart. */
const COMPARED_STEPS = 10;
const TOLERANCE = 0.01;

const trainedSchema = z.object({ seconds: z.number(), losses: z.array(z.number()) });
type Trained = z.infer<typeof trainedSchema>;

function exampleAsJson({ encoded, targets }: TrainingExample): object {
  const { itemCount, rowStarts, features, strengths, links, valueEnds, allowed } = encoded;
  const rows = range(rowStarts.length - 1).map((row) =>
    range(at(rowStarts, row + 1) - at(rowStarts, row), at(rowStarts, row))
      .map((entry) => [at(features, entry), at(strengths, entry)])
      .filter(([id]) => id !== NO_FEATURE),
  );
  const cells = Object.entries(allowed).map(([head, items]) => [
    head,
    items.flatMap((columns, item) => (columns ?? []).map((column) => [item, column])),
  ]);
  return {
    items: rows.slice(0, itemCount),
    values: rows.slice(itemCount),
    meanings: encoded.meanings.flatMap((vector, item) => (vector ? [[item, [...vector]]] : [])),
    links: chunk([...links], 3),
    ends: valueEnds.flatMap((ends, value) => (ends ? [[value, ends.first, ends.last]] : [])),
    allowed: Object.fromEntries(cells),
    targets,
  };
}

/** Whole training steps of the default planner, from the same weights on the same batches. */
export const train: Benchmark = async ({ scale }) => {
  const python = await ensureTrainer({ cacheFolder: cacheFolder(), log: console.error });
  const untrained = defaultModel("planner");
  const trainingSet = new TrainingSet(untrained.card);
  for (const observed of await quickSteps()) {
    for (const { scene, targets } of (await plannerExamples(observed, untrained.card)).drafts) {
      trainingSet.add(observed.step.episode, scene, targets);
    }
  }
  const model = withFeatures(untrained, trainingSet.close());
  const { examples } = trainingSet;
  const batchesOf = (round: number, steps = Math.ceil(STEPS_A_ROUND * scale)): number[][] => {
    const random = new Random("batches", round);
    return range(steps).map(() => range(BATCH_SIZE).map(() => random.below(examples.length)));
  };

  async function trainHere(batches: number[][]): Promise<Trained> {
    const learner = await Learner.open(withFeatures(model, []));
    const losses: number[] = [];
    const start = performance.now();
    for (const batch of batches) {
      const drawn = batch.map((index) => ({ ...at(examples, index) }));
      losses.push(mean([...(await learner.step(drawn, LEARNING_RATE)).values()]));
    }
    const seconds = (performance.now() - start) / 1000;
    await learner.close();
    return { seconds, losses };
  }

  const peer = new Peer(python, "train_pytorch.py", { OMP_NUM_THREADS: "1" });
  const weights = [...model.weights].map(([name, { shape, data }]) => [
    name,
    { shape, data: [...data] },
  ]);
  const common = {
    network: model.card.network,
    weights: Object.fromEntries(weights),
    examples: examples.map(exampleAsJson),
    learningRate: LEARNING_RATE,
  };
  const trainThere = (batches: number[][], partSize: number): Promise<Trained> =>
    peer.ask({ ...common, batches, partSize }, trainedSchema);
  const msAStep = ({ seconds, losses }: Trained): number => (1000 * seconds) / losses.length;

  try {
    const trial = batchesOf(-1, COMPARED_STEPS);
    const [ours, theirs] = [await trainHere(trial), await trainThere(trial, BATCH_SIZE)];
    const gaps = ours.losses.map((loss, step) => Math.abs(loss / at(theirs.losses, step) - 1));
    const lossGap = Math.max(...gaps);
    if (!(lossGap < TOLERANCE)) throw new Error(`The two sides' losses differ by ${lossGap}`);

    const tried: { size: number; seconds: number }[] = [];
    for (const size of PART_SIZES) tried.push({ size, ...(await trainThere(trial, size)) });
    const partSize = at(
      tried.sort((a, b) => a.seconds - b.seconds),
      0,
    ).size;

    const paces = await interleave({
      tandem: async (round) => msAStep(await trainHere(batchesOf(round))),
      pytorch: async (round) => msAStep(await trainThere(batchesOf(round), partSize)),
    });
    const { ratios, misses } = ratiosOf(paces, TARGETS);
    const work = {
      parameters: parameterCount(model),
      meanItems: rounded(mean(examples.map(({ encoded }) => encoded.itemCount))),
      batchSize: BATCH_SIZE,
      threads: 1,
      pytorchPartSize: partSize,
      lossGap: rounded(lossGap),
    };
    return { figures: { ratios, ...paces, ...work }, misses };
  } finally {
    await peer.close();
  }
};
