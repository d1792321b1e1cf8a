import { Chromium } from "@tandem/browser";
import type { LoadedModel } from "@tandem/compact";
import type { Agent, AgentSpec, Critic, Grounder, Planner } from "@tandem/core/agents";
import type { Environment } from "@tandem/core/environments";
import { type MarkMethod, matchers } from "@tandem/core/heuristics";
import { assembleAgent } from "@tandem/core/serving";
import { getModel, type Model, openStore, type Store } from "@tandem/db";
import { LRUCache } from "lru-cache";
import type { Config } from "../config.ts";
import { LiveEnvironment } from "../environments/live.ts";
import type { EnvironmentHost } from "../environments/runtime.ts";
import { type Marker, openMarker } from "../marks/marker.ts";
import type { ModelHost, Roles } from "../models/backend.ts";
import { backendOf, backends } from "../models/backends.ts";
import { loadCompact } from "../models/compact/backend.ts";
import type { CurrentJob } from "./current-job.ts";
import { pulse } from "./pulse.ts";
import { ScreenshotStore } from "./screenshots.ts";

/** Finding marks may begin with the download of a model. */
const MARKS_MS = 600_000;

/** What a runner keeps from one job to the next: its browser and its loaded models. */
export class RunnerContext implements ModelHost {
  readonly store: Store;
  readonly chromium: Chromium;
  readonly screenshots: ScreenshotStore;
  private readonly environments = new Map<boolean, LiveEnvironment>();
  private readonly markers = new Map<MarkMethod, Promise<Marker>>();
  /** Models never change, so their records can be kept. */
  private readonly records = new LRUCache<string, Model>({ max: 256 });
  /** Unset between jobs, and in a process that answers short requests. */
  job: CurrentJob | undefined;

  constructor(
    readonly config: Config,
    readonly log: (message: string) => void,
  ) {
    this.store = openStore(config);
    this.screenshots = new ScreenshotStore(this.store.blobs);
    this.chromium = new Chromium({ executablePath: config.chromium });
  }

  get environmentHost(): EnvironmentHost {
    const { chromium, store, config, log } = this;
    return {
      ...{ chromium, store, config, log },
      onWait: () => {
        pulse();
        this.job?.signal.throwIfAborted();
      },
      hasTurn: ({ name }) => this.job?.sites.includes(name) ?? false,
    };
  }

  /** Plays any task. Asking for it ends an episode on a site, which the next would wait for. */
  async environment({ screenshots }: { screenshots: boolean }): Promise<Environment> {
    if (this.job?.mayPlay === false)
      throw new Error("this operation plays tasks, so its handler must list them in `tasks`.");
    await this.releaseEnvironments();
    const environment =
      this.environments.get(screenshots) ??
      new LiveEnvironment({
        ...this.environmentHost,
        saveScreenshot: screenshots ? (image) => this.screenshots.put(image) : undefined,
      });
    this.environments.set(screenshots, environment);
    const pulsing: Environment = {
      reset: (...episode) => environment.reset(...episode).finally(pulse),
      step: (action) => environment.step(action).finally(pulse),
      judge: (finish) => environment.judge(finish).finally(pulse),
    };
    return this.job?.feed?.watch(pulsing) ?? pulsing;
  }

  private async releaseEnvironments(): Promise<void> {
    await Promise.all([...this.environments.values()].map((each) => each.release()));
  }

  marker(method: MarkMethod): Promise<Marker> {
    pulse(MARKS_MS);
    const marker =
      this.markers.get(method) ??
      openMarker({ method, cacheFolder: this.config.cacheFolder, log: this.log });
    this.markers.set(method, marker);
    // A later job may find the hub again.
    marker.catch(() => this.markers.delete(method));
    return marker;
  }

  private async record(id: string): Promise<Model> {
    const model = this.records.get(id) ?? (await getModel(this.store.db, id));
    this.records.set(id, model);
    return model;
  }

  private async load(id: string): Promise<Roles> {
    const model = await this.record(id);
    return backendOf(model).load(model, this);
  }

  async planner(id: string): Promise<Planner> {
    return (await this.load(id)).planner();
  }

  /** For those who need its weights. The model must be a compact one. */
  async compact(id: string): Promise<LoadedModel> {
    return loadCompact(await this.record(id), this);
  }

  /** By a model's id, or a built-in matcher's name. */
  async grounder(id: string): Promise<Grounder> {
    return matchers.get(id) ?? (await this.load(id)).grounder();
  }

  async critic(id: string): Promise<Critic> {
    return (await this.load(id)).critic();
  }

  async device(id: string): Promise<string> {
    const model = await this.record(id);
    return backendOf(model).device(model, this);
  }

  /** Does a job, and then has every backend free what it held for it. */
  async during<Result>(job: CurrentJob, work: () => Promise<Result>): Promise<Result> {
    this.job = job;
    try {
      return await work();
    } finally {
      await Promise.all(Object.values(backends).map((backend) => backend.release?.()));
      await this.releaseEnvironments();
      this.job = undefined;
    }
  }

  agent(spec: AgentSpec): Promise<Agent> {
    return assembleAgent(spec, this);
  }

  closeBrowser(): Promise<void> {
    return this.chromium.close();
  }
}
