import { CompactCritic, CompactGrounder, CompactPlanner, LoadedModel } from "@tandem/compact";
import type { Critic, Grounder, Planner } from "@tandem/core/agents";
import { type BlobStore, type Model, weightsOf } from "@tandem/db";
import { LRUCache } from "lru-cache";
import type { ModelBackend } from "../backend.ts";

/** More than any one job uses at once, since an evicted model is closed. */
const MODELS_KEPT = 16;

/** Keeps compact models loaded from one job to the next. */
export class CompactBackend implements ModelBackend {
  private readonly loaded: LRUCache<string, LoadedModel>;

  constructor(blobs: BlobStore) {
    this.loaded = new LRUCache({
      max: MODELS_KEPT,
      ignoreFetchAbort: true,
      fetchMethod: async (weights) => LoadedModel.load(await blobs.get(weights)),
      dispose: (model) => void model.close(),
    });
  }

  async planner(model: Model): Promise<Planner> {
    return new CompactPlanner(await this.load(model));
  }

  async grounder(model: Model): Promise<Grounder> {
    return new CompactGrounder(await this.load(model));
  }

  async critic(model: Model): Promise<Critic> {
    return new CompactCritic(await this.load(model));
  }

  async device(model: Model): Promise<string> {
    return (await this.load(model)).device;
  }

  load(model: Model): Promise<LoadedModel> {
    return this.loaded.forceFetch(weightsOf(model));
  }
}
