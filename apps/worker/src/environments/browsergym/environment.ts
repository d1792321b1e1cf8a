import {
  aimSchema,
  ElementIds,
  isDocumentLost,
  OriginProxy,
  pageReadingSchema,
  pageScript,
} from "@tandem/browser";
import {
  browsergymTaskOf,
  EnvironmentError,
  type Judgement,
  type Opening,
  type Transition,
} from "@tandem/core/environments";
import type { Action, Screen } from "@tandem/core/gui";
import { z } from "zod";
import type { PythonProgram } from "../../programs/python-program.ts";
import type { OpenEnvironment } from "../runtime.ts";
import { type ActionContext, type Call, callsFor } from "./actions.ts";

/** A page may leave its document while it is read. */
const MOST_READS = 4;
/** A page can make up names without end. */
const MOST_LOGGED_ORIGINS = 20;

const stepSchema = z.object({ reward: z.number(), done: z.boolean(), error: z.string() });
const viewSchema = z.object({
  width: z.number(),
  height: z.number(),
  scale: z.number(),
  url: z.string(),
  title: z.string(),
  image: z.base64().nullable(),
});

export interface BrowserGymOptions {
  start(): Promise<PythonProgram>;
  /** Its pages are a site's: they have an address, and an agent may go to another. */
  isSite: boolean;
  /** All that its browser may reach. Without a list, any. */
  origins?: readonly string[];
  log(message: string): void;
  saveScreenshot?: (image: Uint8Array) => Promise<string>;
}

interface Episode {
  program: PythonProgram;
  ids: ElementIds;
  /** The sum of its steps' rewards, as in BrowserGym's own loop. */
  reward: number;
}

/** BrowserGym sets a task up, acts and gives the reward. The screen comes from the lab's own reader. */
export class BrowserGymEnvironment implements OpenEnvironment {
  private program?: PythonProgram;
  private originProxy?: OriginProxy;
  private episode?: Episode;

  constructor(private readonly options: BrowserGymOptions) {}

  reset(task: string, seed: number): Promise<Opening> {
    return this.stoppingOnFailure(async () => {
      this.program ??= await this.options.start();
      this.originProxy ??= await this.confine();
      const { program, originProxy } = this;
      const given = { ...browsergymTaskOf(task), seed, proxy: originProxy?.proxy ?? null };
      const instruction = await program.call("reset", given, z.string());
      this.episode = { program, ids: new ElementIds(), reward: 0 };
      return { instruction, screen: await this.look(this.episode) };
    });
  }

  async step(action: Action): Promise<Transition> {
    const episode = this.playing();
    return this.stoppingOnFailure(async () => {
      const planned = await this.plan(episode, action);
      const refusal = typeof planned === "string" ? planned : undefined;
      // Every action is a step there, so that the task is validated as often as in its own loop.
      const calls = typeof planned === "string" || planned.length === 0 ? [["noop", 0]] : planned;
      const { reward, done, error } = await episode.program.call("step", { calls }, stepSchema);
      episode.reward += reward;
      const screen = await this.look(episode);
      // An episode that the agent has ended is not one that its checker ended.
      return {
        screen,
        done: done && action.type !== "finish",
        refusal: refusal ?? (error.split("\n", 1)[0] || undefined),
      };
    });
  }

  /** Also tears the task down, and closes its browsers. */
  async judge(): Promise<Judgement> {
    const { program, reward } = this.playing();
    this.episode = undefined;
    await this.stoppingOnFailure(() => program.call("close", {}, z.null()));
    return { reward };
  }

  async close(): Promise<void> {
    if (this.episode) await this.judge();
    await this.stop();
  }

  private async confine(): Promise<OriginProxy | undefined> {
    const { origins, log } = this.options;
    if (!origins) return undefined;
    const blocked = new Set<string>();
    return OriginProxy.open({ origins }, (origin) => {
      if (blocked.has(origin) || blocked.size === MOST_LOGGED_ORIGINS) return;
      blocked.add(origin);
      log(`A page asked for ${origin}, which TANDEM_BROWSERGYM_ORIGINS does not list.`);
    });
  }

  private playing(): Episode {
    if (!this.episode) throw new EnvironmentError("No episode is in progress: reset first");
    return this.episode;
  }

  private async plan({ program, ids }: Episode, action: Action): Promise<Call[] | string> {
    const inPage = ids.actionInPage(action);
    if (!inPage) return "The element is not on this page";
    const view = await program.call("view", { screenshot: false }, viewSchema);
    const aim: ActionContext["aim"] = (gesture, target, text = "") =>
      evaluate(program, `targets.${gesture}(...${JSON.stringify([target, text])})`, aimSchema);
    const { isSite, origins } = this.options;
    return callsFor(inPage, { ...view, aim, mayNavigate: isSite, origins });
  }

  private async look({ program, ids }: Episode): Promise<Screen> {
    const { isSite, saveScreenshot } = this.options;
    const { elements } = await evaluate(program, "observe(0)", pageReadingSchema);
    const screenshot = saveScreenshot !== undefined;
    const { width, height, url, title, image } = await program.call(
      "view",
      { screenshot },
      viewSchema,
    );
    return {
      ...(isSite && { url, title }),
      width,
      height,
      ...(image && { image: await saveScreenshot?.(Buffer.from(image, "base64")) }),
      elements: ids.published(url.replace(/[?#].*/, ""), elements),
    };
  }

  /** After a failure, the state of its browser is unknown. */
  private async stoppingOnFailure<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  private async stop(): Promise<void> {
    const { program } = this;
    this.originProxy?.close();
    this.originProxy = undefined;
    this.program = undefined;
    this.episode = undefined;
    await program?.stop();
  }
}

/** Calls a method of the lab's reader in the active page, which gets one if it has none. */
async function evaluate<Result>(
  program: PythonProgram,
  call: string,
  schema: z.ZodType<Result>,
): Promise<Result> {
  const script = await pageScript(new URL("./page-script.ts", import.meta.url));
  const expression = `async () => { if (!window.__tandem) { ${script} } return JSON.stringify(await __tandem.${call}); }`;
  for (let read = 1; ; read++) {
    try {
      return schema.parse(JSON.parse(await program.call("evaluate", { expression }, z.string())));
    } catch (error) {
      if (!isDocumentLost(error) || read === MOST_READS) throw error;
    }
  }
}
