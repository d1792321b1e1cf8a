import { type ObservedStep, observeSteps } from "@tandem/core/agents";
import { InputError } from "@tandem/core/common";
import {
  isSelected,
  type Selection,
  type Shard,
  shardSchema,
  type View,
} from "@tandem/core/experiments";
import { applyScreenRule, type ScreenRule } from "@tandem/core/heuristics";
import { getDataset, readShard, type Store } from "@tandem/db";
import { z } from "zod";
import type { JobContext } from "../handler.ts";

const STEPS_A_JOB = 400;

export async function shardsOf({ db }: Store, { dataset, split }: Selection): Promise<Shard[]> {
  return (await getDataset(db, dataset)).manifest.splits[split] ?? [];
}

/** What `splitByShards` adds to an operation's input. */
export const shardLotSchema = z.object({ shards: z.array(shardSchema) });

/** A job for each lot of the selection's shards. A limit is counted across them, so it makes one. */
export async function splitByShards<Input extends { data: View }>(
  input: Input,
  { store }: Pick<JobContext, "store">,
): Promise<(Input & { shards: Shard[] })[]> {
  const { selection } = input.data;
  const shards = await shardsOf(store, selection);
  if (selection.limit !== null) return [{ ...input, shards }];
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
  return lots.map((lot) => ({ ...input, shards: lot }));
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

/** A screen without elements gets them from its pixels, if the rule says how. */
async function withMarks(
  observed: ObservedStep,
  { marks }: ScreenRule,
  { store, runner }: JobContext,
): Promise<ObservedStep> {
  const { step, observation } = observed;
  const { image, elements = [] } = observation.screen;
  if (!marks || !image || elements.length > 0) return observed;
  const marker = await runner.marker(marks);
  const screen = {
    ...observation.screen,
    elements: await marker.find(await store.blobs.get(image)),
  };
  return { ...observed, step: { ...step, screen }, observation: { ...observation, screen } };
}

/** The same, as a model sees them. `cut` says that the screen rule changed the screen. */
export async function* readView(
  context: JobContext,
  { selection, level, screenRule }: View,
  shards: readonly Shard[],
): AsyncGenerator<(ObservedStep & { cut: boolean })[]> {
  for await (const steps of readSelection(context.store, selection, shards, level)) {
    const shown: (ObservedStep & { cut: boolean })[] = [];
    for (const observed of steps) {
      const marked = await withMarks(observed, screenRule, context);
      const observation = applyScreenRule(marked.observation, screenRule);
      shown.push({ ...marked, observation, cut: observation !== observed.observation });
    }
    yield shown;
  }
}

export function noStepsError({ split }: Selection): InputError {
  return InputError.at("dataset", `no step of the split "${split}" is selected.`);
}
