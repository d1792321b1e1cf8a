import { Chromium } from "@tandem/browser";
import { hashJson } from "@tandem/db";
import { z } from "zod";
import { ensureChromium } from "../../apps/cli/src/programs/chromium.ts";
import { AppEnvironment } from "../../apps/worker/src/environments/app/environment.ts";
import { AppPool } from "../../apps/worker/src/environments/app/pool.ts";
import { cacheFolder } from "../../bin/folders.js";
import { type Script, scriptSchema } from "./scripts.ts";
import type { Played } from "./sides.ts";

// A process with a browser and apps of its own, as a worker's runner has.

const requestSchema = z.object({ script: scriptSchema, screenshots: z.boolean() });

const chromium = new Chromium({ executablePath: await ensureChromium() });
const pool = new AppPool(chromium);
const options = { chromium, pool, cacheFolder: cacheFolder(), log: console.error };
const plain = new AppEnvironment(options);
const looking = new AppEnvironment({ ...options, saveScreenshot: async () => "" });

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A reset is the leaving of one episode and the opening of the next. */
async function play(environment: AppEnvironment, script: Script): Promise<Played> {
  const opening = await timed(() => environment.reset(script.task, script.seed));
  const stepsMs = await timed(async () => {
    for (const { action } of script.steps) await environment.step(action);
  });
  const outcome = hashJson(await environment.instance?.readState());
  const resetMs = opening + (await timed(environment.close));
  return { resetMs, stepsMs, outcome };
}

process.on("message", async (message) => {
  const { script, screenshots } = requestSchema.parse(message);
  process.send?.(await play(screenshots ? looking : plain, script));
});
process.once("disconnect", async () => {
  await pool.close();
  await chromium.close();
});
process.send?.("ready");
