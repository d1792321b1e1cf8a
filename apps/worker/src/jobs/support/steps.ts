import { InputError } from "@tandem/core/common";
import { isSelected, type Selection, type Shard, type View } from "@tandem/core/lab";
import { applyScreenRule, type ObservedStep, observeSteps } from "@tandem/core/planning";
import { getDataset, readShard, type Store } from "@tandem/db";

const STEPS_A_JOB = 400;

export async function shardsOf({ db }: Store, { dataset, split }: Selection): Promise<Shard[]> {
  return (await getDataset(db, dataset)).manifest.splits[split] ?? [];
}

/** A selection's shards, in lots that make a job each. A limit is counted across them, so it makes one. */
export async function shardLots(store: Store, selection: Selection): Promise<Shard[][]> {
  const shards = await shardsOf(store, selection);
  if (selection.limit !== null) return [shards];
  const lots: Shard[][] = [];
  let room = 0;
  for (const shard of shards) {
    if (room <= 0) {
      lots.push([]);
      room = STEPS_A_JOB;
    }
    lots.at(-1)?.push(shard);
    room -= shard.steps;
  }
  return lots;
}

/** The selected steps of each shard in turn, each with its reference history. */
export async function* readSelection(
  { blobs }: Store,
  selection: Selection,
  shards: readonly Shard[],
  level?: View["level"],
): AsyncGenerator<ObservedStep[]> {
  let left = selection.limit ?? Number.POSITIVE_INFINITY;
  for (const shard of shards) {
    if (left === 0) return;
    const observed = observeSteps(await readShard(blobs, shard), level);
    const selected = observed.filter(({ step }) => isSelected(selection, step)).slice(0, left);
    left -= selected.length;
    yield selected;
  }
}

/** The same, as a model sees them. */
export async function* readView(
  store: Store,
  { selection, level, screenRule }: View,
  shards: readonly Shard[],
): AsyncGenerator<(ObservedStep & { cut: boolean })[]> {
  for await (const steps of readSelection(store, selection, shards, level)) {
    yield steps.map(({ step, observation: whole }) => {
      const observation = applyScreenRule(whole, screenRule);
      return { step, observation, cut: observation !== whole };
    });
  }
}

export function noStepsError({ split }: Selection): InputError {
  return InputError.at("dataset", `no step of the split "${split}" is selected.`);
}
