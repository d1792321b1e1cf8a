import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { hashJson } from "@tandem/db";
import type { Page } from "playwright-core";
import { z } from "zod";
import type { AppInstance } from "../../apps/worker/src/environments/app/instance.ts";
import type { Peer } from "../speed/peer.ts";
import type { Script } from "./scripts.ts";

const launcher = fileURLToPath(new URL("../../bin/run.js", import.meta.url));
const runnerProgram = fileURLToPath(new URL("runner.ts", import.meta.url));

const timesSchema = z.object({
  resetMs: z.number(),
  stepsMs: z.number(),
  /** The part of a reset that loads the start page, where it can be told. */
  loadMs: z.number().optional(),
});
const playedSchema = timesSchema.extend({ outcome: z.string() });
export type Played = z.infer<typeof playedSchema>;
export type Player = (script: Script) => Promise<Played>;

/** What a peer needs to open an app: it has no proxy, so its address has the port. */
interface Visit {
  url: string;
  cookies: { name: string; value: string; url: string }[];
  steps: Script["steps"];
}
type PeerPlayer = (visit: Visit) => Promise<z.infer<typeof timesSchema>>;

export class Runner {
  private readonly child: ChildProcess = fork(launcher, [runnerProgram]);
  private readonly ended = once(this.child, "exit");
  private readonly ready = this.reply();

  player(screenshots: boolean): Player {
    return async (script) => {
      await this.ready;
      this.child.send({ script, screenshots });
      return playedSchema.parse(await this.reply());
    };
  }

  async close(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    await this.ended;
  }

  private async reply(): Promise<unknown> {
    const [message] = await Promise.race([once(this.child, "message"), this.ended]);
    if (!this.child.connected) throw new Error("A runner ended. Its reason is above.");
    return message;
  }
}

/** A peer's reset restores the data in the same way as ours. */
export function onInstances(instanceOf: (task: string) => AppInstance, play: PeerPlayer): Player {
  return async ({ task, start, steps }) => {
    const instance = instanceOf(task);
    const origin = `${instance.app.origin}:${instance.port}`;
    const cookies = Object.entries(instance.app.cookies).map(([name, value]) => ({
      name,
      value,
      url: origin,
    }));
    const began = performance.now();
    await instance.restore();
    const restoreMs = performance.now() - began;
    const times = await play({ url: `${origin}${start}`, cookies, steps });
    const outcome = hashJson(await instance.readState());
    return { ...times, resetMs: restoreMs + times.resetMs, outcome };
  };
}

export const inBrowserGym =
  (peer: Peer): PeerPlayer =>
  (visit) =>
    peer.ask(visit, timesSchema);

/** As quick as a script can be: it keeps its page and its cache, and fills a field at once. */
export const inPlaywright =
  (page: Page): PeerPlayer =>
  async ({ url, cookies, steps }) => {
    const began = performance.now();
    await page.context().clearCookies();
    await page.context().addCookies(cookies);
    const loading = performance.now();
    await page.goto(url);
    const opened = performance.now();
    for (const { action, selector } of steps) {
      const target = page.locator(selector);
      if (action.type === "type") await target.fill(action.text);
      else if (action.type === "select") await target.selectOption({ label: action.text });
      else await target.click();
      await page.waitForLoadState();
    }
    return {
      resetMs: opened - began,
      stepsMs: performance.now() - opened,
      loadMs: opened - loading,
    };
  };
