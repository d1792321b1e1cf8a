import {
  CompactCritic,
  CompactGrounder,
  CompactPlanner,
  EntailmentModel,
  LoadedModel,
} from "@tandem/compact";
import { type BlobStore, type Model, weightsOf } from "@tandem/db";
import { LRUCache } from "lru-cache";
import { pulsingUntil } from "../../runner/pulse.ts";
import type { Backend, ModelHost } from "../backend.ts";
import { compactTrainer } from "./trainer.ts";

/** More than any one job uses at once, since an evicted model is closed. */
const MODELS_KEPT = 16;

const kept = new LRUCache<string, LoadedModel, BlobStore>({
  max: MODELS_KEPT,
  ignoreFetchAbort: true,
  fetchMethod: async (weights, _, { context: blobs }) => {
    const model = await LoadedModel.load(await blobs.get(weights));
    try {
      // Its first download may take minutes.
      if (model.card.skillSet) await pulsingUntil(EntailmentModel.shared());
      return model;
    } catch (error) {
      await model.close();
      throw error;
    }
  },
  dispose: (model) => void model.close(),
});

/** It stays loaded from one job to the next. */
export function loadCompact(model: Model, { store }: ModelHost): Promise<LoadedModel> {
  return kept.forceFetch(weightsOf(model), { context: store.blobs });
}

export const compactBackend: Backend = {
  async load(model, host) {
    const loaded = await loadCompact(model, host);
    return {
      planner: () => new CompactPlanner(loaded),
      grounder: () => new CompactGrounder(loaded),
      critic: () => new CompactCritic(loaded),
    };
  },
  train: (model, { store }) => compactTrainer(store.blobs, model),
  device: async (model, host) => (await loadCompact(model, host)).device,
};
