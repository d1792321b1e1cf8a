import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { at, InputError, parseSettings } from "@tandem/core/common";
import {
  ownSuiteSchema,
  ownTasksOf,
  type RecordingOrder,
  type RecordingOutcome,
  seedSplits,
  selectTasks,
  siteRulesSchema,
  siteSettingsSchema,
} from "@tandem/core/environments";
import { z } from "zod";
import { checkout, homeFolder } from "../../../../bin/folders.js";
import { withLab } from "../client/connect.ts";
import type { RestClient } from "../client/rest-client.ts";
import { prepareHome } from "../lab/home.ts";
import { ensureChromium } from "../programs/chromium.ts";
import { watchInterruption } from "../system/interruption.ts";
import { Failure, print, say } from "../system/terminal.ts";
import { importDataset } from "./import.ts";

const optionsSchema = z.object({
  signIn: z.boolean().optional(),
  task: z.array(z.string()).optional(),
  episodes: z.number().int().min(1).max(1000).default(5),
  split: z.enum(seedSplits).default("train"),
  script: z.string().optional(),
  out: z.string().optional(),
  json: z.boolean().optional(),
});
type Options = z.infer<typeof optionsSchema>;

const siteSchema = z.object({
  ...siteSettingsSchema.shape,
  ...siteRulesSchema.shape,
  signedInAt: z.string().nullable(),
  secrets: z.array(z.string()).default([]),
});
const suiteSchema = z.object({ tasks: z.array(z.string()), definition: ownSuiteSchema });

const sitePath = (name: string): string => `/sites/${encodeURIComponent(name)}`;

/** The lab gives out no secret, so a site's basic authentication comes from whoever records. */
async function siteToRecord(
  client: RestClient,
  name: string,
): Promise<z.infer<typeof siteSchema> & RecordingOrder["site"]> {
  const site = await client.get(sitePath(name), siteSchema);
  if (!site.secrets.includes("basicAuth")) return site;
  const [, username, password] = /^(.*?):(.*)$/s.exec(process.env.TANDEM_BASIC_AUTH ?? "") ?? [];
  if (username === undefined || password === undefined)
    throw new Failure(
      `${name} has basic authentication. Set TANDEM_BASIC_AUTH to username:password.`,
    );
  return { ...site, basicAuth: { username, password } };
}

function requirePerson(script: string | undefined): void {
  if (script !== undefined) {
    if (!existsSync(script)) throw InputError.at(script, "there is no such file.");
    return;
  }
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  if (process.platform === "linux" && !DISPLAY && !WAYLAND_DISPLAY) {
    throw new Failure(
      "Recording needs a screen. Run it on a desktop, with TANDEM_URL and TANDEM_TOKEN set, or give --script.",
    );
  }
}

/** The browser's code is the worker's, so it runs in a process of its own. */
async function runRecorder(
  order: Omit<RecordingOrder, "chromium">,
  signal: AbortSignal,
): Promise<RecordingOutcome> {
  const chromium = await ensureChromium(signal);
  const entry = join(checkout, "apps", "worker", "src", "recording", "main.ts");
  const child = fork(entry, {
    cwd: checkout,
    execArgv: ["--import", "tsx"],
    stdio: [0, 2, 2, "ipc"],
  });
  const stop = (): boolean => child.kill();
  signal.addEventListener("abort", stop);
  let outcome: RecordingOutcome = { saved: 0, failure: "The recorder ended unexpectedly." };
  child.once("message", (told: RecordingOutcome) => {
    outcome = told;
  });
  child.send({ ...order, chromium, script: order.script && resolve(order.script) });
  await once(child, "close");
  signal.removeEventListener("abort", stop);
  return outcome;
}

async function storeSignIn(client: RestClient, name: string, options: Options): Promise<void> {
  const site = await siteToRecord(client, name);
  const order = { site, signIn: true, script: options.script };
  const { signIn: state, failure } = await runRecorder(order, client.signal);
  if (!state) throw new Failure(failure ?? "The window was closed, so nothing is stored.");
  const { signedInAt } = await client.post(`${sitePath(name)}/sign-in`, { state }, siteSchema);
  print(options.json ? JSON.stringify({ name, signedInAt }) : `Stored the sign-in of ${name}.`);
}

/** All that the recorder needs from the lab, which need not run meanwhile. */
async function orderFor(
  client: RestClient,
  reference: string,
  { task, episodes, split, script, out }: Options,
): Promise<{ order: Omit<RecordingOrder, "chromium">; name: string; folder: string }> {
  const { tasks: ids, definition } = await client.get(
    `/suites/${encodeURIComponent(reference)}`,
    suiteSchema,
  );
  const { name } = definition;
  const site = await siteToRecord(client, definition.site);
  const chosen = selectTasks({ name, tasks: ids }, task, "--task");
  const tasks = ownTasksOf(definition)
    .map((each, index) => ({ id: at(ids, index), definition: each }))
    .filter(({ id }) => chosen.includes(id));
  if (out === undefined) await prepareHome(homeFolder());
  const folder = resolve(out ?? join(homeFolder(), "demonstrations", name));
  const signIn = site.signedInAt !== null || site.secrets.some((each) => each !== "basicAuth");
  const demonstrations = { tasks, episodes, split, folder };
  return {
    order: { site, signIn, script, demonstrations },
    name,
    folder,
  };
}

export async function record(target: string, given: object): Promise<void> {
  const options = parseSettings(optionsSchema, given);
  requirePerson(options.script);
  const signal = watchInterruption();
  if (options.signIn) return withLab(signal, (client) => storeSignIn(client, target, options));

  const { order, name, folder } = await withLab(signal, (client) =>
    orderFor(client, target, options),
  );
  const { saved, failure } = await runRecorder(order, signal);
  if (saved > 0) {
    say(`\nThe episodes are in ${folder}. The dataset holds all that are there.`);
    await importDataset(folder, {
      name: `${name}-demonstrations`,
      format: "tandem",
      json: options.json,
    });
  }
  if (failure || saved === 0) throw new Failure(failure ?? "No episode was saved.");
}
