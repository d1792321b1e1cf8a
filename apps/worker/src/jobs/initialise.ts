import { createModel } from "@tandem/compact";
import type { OutputOf } from "@tandem/core/experiments";
import { promptedTraits } from "@tandem/core/llm";
import { childOf, getModel, type NewModel, saveModel } from "@tandem/db";
import { compactContents } from "../models/compact/trainer.ts";
import { sourceOf } from "../models/vlm/machine.ts";
import { oneJob } from "./handler.ts";

export const initialise = oneJob(
  "initialise",
  async (input, { store: { db, blobs }, stageKey, requestKey }) => {
    const exposure = { tasks: [], splits: [] };
    const save = async (model: Omit<NewModel, "exposure">): Promise<OutputOf<"initialise">> => ({
      model: await saveModel(db, { exposure, ...model, stageKey }, requestKey),
    });
    if ("network" in input)
      return save(await compactContents(blobs, createModel(input.role, input.network, input.seed)));
    if ("source" in input)
      return save({ ...input, backend: "vlm", ...promptedTraits(input.source.prompt, "lora") });
    if (!input.vlm) return { model: input.from };

    const parent = await getModel(db, input.from);
    const own = sourceOf(parent);
    const { lora, points, maxPixels } = input.vlm;
    const source = {
      ...own,
      prompt: {
        ...own.prompt,
        points,
        maxPixels: Math.min(maxPixels, own.prompt.maxPixels ?? maxPixels),
      },
      // An adapter keeps its size.
      lora: parent.weights ? { ...lora, rank: own.lora.rank, alpha: own.lora.alpha } : lora,
    };
    return save({ ...childOf(parent), source, points: source.prompt.points });
  },
);
