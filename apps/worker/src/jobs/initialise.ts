import { createModel } from "@tandem/compact";
import { needsOf } from "@tandem/core/llm";
import { getModel, saveModel } from "@tandem/db";
import { compactContents } from "../models/compact/trainer.ts";
import { sourceOf } from "../models/vlm/machine.ts";
import { oneJob } from "./handler.ts";

export const initialise = oneJob(
  "initialise",
  async (input, { store: { db, blobs }, stageKey, requestKey }) => {
    const fresh = { stageKey, exposure: { tasks: [], splits: [] } };
    if ("network" in input) {
      const contents = await compactContents(
        blobs,
        createModel(input.role, input.network, input.seed),
      );
      return { model: await saveModel(db, { ...contents, ...fresh }, requestKey) };
    }
    if ("source" in input) {
      const needs = needsOf(input.source.prompt);
      return {
        model: await saveModel(db, { ...input, backend: "vlm", needs, ...fresh }, requestKey),
      };
    }
    if (!input.vlm) return { model: input.from };

    const { id, createdAt: _, ...parent } = await getModel(db, input.from);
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
    return {
      model: await saveModel(
        db,
        { ...parent, name: null, source, parentId: id, stageKey },
        requestKey,
      ),
    };
  },
);
