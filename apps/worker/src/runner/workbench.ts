import type { Agent, AgentSpec, Environment } from "@tandem/core/agent";
import type { Critic } from "@tandem/core/critique";
import { type Grounder, matchers } from "@tandem/core/grounding";
import type { MarkMethod, Planner } from "@tandem/core/planning";
import { getModel, openStore, type Store } from "@tandem/db";
import { LRUCache } from "lru-cache";
import { Chromium, ensureMiniwobPages, MiniwobEnvironment } from "../browser/index.ts";
import type { Config } from "../config.ts";
import { type Marker, openMarker } from "../marks/index.ts";
import {
  CompactCritic,
  CompactGrounder,
  CompactPlanner,
  LoadedModel,
} from "../models/compact/index.ts";

/** More than any one job uses at once, since an evicted model is closed. */
const MODELS_KEPT = 16;

/** What a runner keeps from one job to the next: its browser and its loaded models. */
export class Workbench {
  readonly store: Store;
  private readonly chromium: Chromium;
  private readonly environments = new Map<boolean, MiniwobEnvironment>();
  private readonly markers = new Map<MarkMethod, Promise<Marker>>();
  private readonly models = new LRUCache<string, LoadedModel>({
    max: MODELS_KEPT,
    dispose: (model) => void model.close(),
  });

  constructor(
    readonly config: Config,
    private readonly log: (message: string) => void,
  ) {
    this.store = openStore(config);
    this.chromium = new Chromium({ executablePath: config.chromium });
  }

  async environment({ screenshots }: { screenshots: boolean }): Promise<Environment> {
    const known = this.environments.get(screenshots);
    if (known) return known;
    const { cacheFolder, miniwobPages } = this.config;
    const environment = new MiniwobEnvironment({
      chromium: this.chromium,
      pagesFolder: await ensureMiniwobPages({
        cacheFolder,
        pagesFolder: miniwobPages,
        log: this.log,
      }),
      saveScreenshot: screenshots ? (image) => this.store.blobs.put(image) : undefined,
    });
    this.environments.set(screenshots, environment);
    return environment;
  }

  marker(method: MarkMethod): Promise<Marker> {
    const marker =
      this.markers.get(method) ??
      openMarker({ method, cacheFolder: this.config.cacheFolder, log: this.log });
    this.markers.set(method, marker);
    return marker;
  }

  async model(id: string): Promise<LoadedModel> {
    const known = this.models.get(id);
    if (known) return known;
    const { weights } = await getModel(this.store.db, id);
    const model = await LoadedModel.load(await this.store.blobs.get(weights));
    this.models.set(id, model);
    return model;
  }

  async planner(id: string): Promise<Planner> {
    return new CompactPlanner(await this.model(id));
  }

  /** By a model's id, or a built-in matcher's name. */
  async grounder(id: string): Promise<Grounder> {
    return matchers.get(id) ?? new CompactGrounder(await this.model(id));
  }

  async critic(id: string): Promise<Critic> {
    return new CompactCritic(await this.model(id));
  }

  async agent({ planner, grounder, avoidRepeats, guidance }: AgentSpec): Promise<Agent> {
    return {
      planner: await this.planner(planner),
      grounder: grounder === null ? undefined : await this.grounder(grounder),
      avoidRepeats,
      guidance: guidance && { ...guidance, critic: await this.critic(guidance.critic) },
    };
  }

  closeBrowser(): Promise<void> {
    return this.chromium.close();
  }
}
