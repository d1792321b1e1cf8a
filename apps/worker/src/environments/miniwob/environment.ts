import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Chromium, PageDriver } from "@tandem/browser";
import { InputError } from "@tandem/core/common";
import {
  type Environment,
  EnvironmentError,
  type Judgement,
  type Opening,
  type Transition,
  miniwobViewport as viewport,
} from "@tandem/core/environments";
import type { Action, Element, Point, Screen } from "@tandem/core/gui";
import { z } from "zod";

const TASK_MIDDLE: Point = [80, 105];
/** Closes menus and calendars, and leaves the pointer where it hovers nothing. */
const pressBackground: Action = { type: "click", point: [viewport.width - 1, viewport.height - 1] };
/** The episode that shows whether a used page still behaves like a new one. */
const PROBE_SEED = -1;

const reportSchema = z.object({
  instruction: z.string(),
  reward: z.number().optional(),
  residue: z.number(),
});

interface MiniwobOptions {
  chromium: Chromium;
  /** From `ensureMiniwobPages`. */
  pagesFolder: string;
  /** Stores a PNG file and returns its name for `Screen.image`. Without it, none is taken. */
  saveScreenshot?: (image: Uint8Array) => Promise<string>;
  /** How long one call to the browser may take. */
  deadlineMs?: number;
}

/** The task in the page. */
interface Loaded {
  task: string;
  /** How the probe episode looked when the page was new. */
  probe: string;
  /** States of the elements that outlive a reset, which the probe has shown to be harmless. */
  harmless: Set<number>;
}

interface Start {
  instruction: string;
  elements: Element[];
  residue: number;
}

/** MiniWoB++ tasks, played one episode at a time in one page. */
export class MiniwobEnvironment implements Environment {
  private driver?: PageDriver;
  private loaded?: Loaded;

  constructor(private readonly options: MiniwobOptions) {}

  async reset(task: string, seed: number): Promise<Opening> {
    // A browser that died since the last episode shows only now, and costs no episode.
    const wasOpen = this.driver !== undefined;
    try {
      return await this.closingOnFailure(this.begin(task, seed));
    } catch (error) {
      if (!wasOpen || !(error instanceof EnvironmentError)) throw error;
      return this.closingOnFailure(this.begin(task, seed));
    }
  }

  async step(action: Action): Promise<Transition> {
    if (!this.driver) throw new EnvironmentError("No episode is in progress: reset first");
    return this.closingOnFailure(this.play(this.driver, action));
  }

  /** A page ends each episode that it rewards. */
  judge = async (): Promise<Judgement> => ({ reward: 0 });

  async close(): Promise<void> {
    const { driver } = this;
    this.driver = undefined;
    this.loaded = undefined;
    await driver?.close();
  }

  private async begin(task: string, seed: number): Promise<Opening> {
    const { chromium, deadlineMs } = this.options;
    const settings = { viewport, middle: TASK_MIDDLE, deadlineMs };
    this.driver ??= await PageDriver.open(chromium, {
      script: new URL("./page-script.ts", import.meta.url),
      pace: "unpaced",
      ...settings,
    });
    const { driver, loaded } = this;
    const inPlace = loaded?.task === task ? await restart(driver, loaded, seed) : undefined;
    const { instruction, elements } = inPlace ?? (await this.load(driver, task, seed));
    return { instruction, screen: await this.screenOf(driver, elements) };
  }

  private async load(driver: PageDriver, task: string, seed: number): Promise<Start> {
    await driver.load(this.urlOf(task));
    await driver.act(pressBackground);
    // A page's first episode sets up widgets that stay, so it is unlike all the later ones.
    await start(driver, PROBE_SEED);
    const probed = await probe(driver);
    const started = await start(driver, seed);
    this.loaded = { task, probe: probed, harmless: new Set([started.residue]) };
    return started;
  }

  private async play(driver: PageDriver, action: Action): Promise<Transition> {
    const refusal = await driver.act(action);
    const { elements, report } = await driver.observe();
    const { reward } = reportOf(report);
    const screen = await this.screenOf(driver, elements);
    return { screen, done: reward !== undefined, reward, refusal };
  }

  private async screenOf(driver: PageDriver, elements: Element[]): Promise<Screen> {
    const { saveScreenshot } = this.options;
    if (!saveScreenshot) return { ...viewport, elements };
    return { ...viewport, image: await saveScreenshot(await driver.screenshot()), elements };
  }

  private urlOf(task: string): string {
    const { pagesFolder } = this.options;
    const file = join(pagesFolder, "miniwob", `${task}.html`);
    if (/^[\w-]+$/.test(task) && existsSync(file)) return pathToFileURL(file).href;
    throw InputError.at("task", `${pagesFolder} has no page for ${JSON.stringify(task)}`);
  }

  private async closingOnFailure<T>(work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (error instanceof EnvironmentError) await this.close();
      throw error;
    }
  }
}

/** Starts an episode in a used page. Nothing if earlier episodes would show through. */
async function restart(
  driver: PageDriver,
  loaded: Loaded,
  seed: number,
): Promise<Start | undefined> {
  await driver.act(pressBackground);
  const started = await start(driver, seed);
  if (loaded.harmless.has(started.residue)) return started;
  if ((await probe(driver)) !== loaded.probe) return undefined;
  loaded.harmless.add(started.residue);
  return start(driver, seed);
}

async function start(driver: PageDriver, seed: number): Promise<Start> {
  const { elements, report } = await driver.observe(`__tandemStart(${seed})`);
  return { elements, ...reportOf(report) };
}

async function probe(driver: PageDriver): Promise<string> {
  const { instruction, elements } = await start(driver, PROBE_SEED);
  return JSON.stringify([instruction, elements]);
}

function reportOf(report: unknown): z.infer<typeof reportSchema> {
  const parsed = reportSchema.safeParse(report);
  if (!parsed.success) throw new EnvironmentError("The page has left its task");
  return parsed.data;
}
