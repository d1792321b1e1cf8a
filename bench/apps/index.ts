import { cpus } from "node:os";
import { Chromium, preferHeadlessShell } from "@tandem/browser";
import { at, sum } from "@tandem/core/common";
import { taskNameOf } from "@tandem/core/environments";
import { chromium as playwright } from "playwright-core";
import { ensureChromium } from "../../apps/cli/src/programs/chromium.ts";
import { findTask } from "../../apps/worker/src/environments/app/catalogue.ts";
import { AppInstance } from "../../apps/worker/src/environments/app/instance.ts";
import { cacheFolder } from "../../bin/folders.js";
import { type Benchmark, median, rounded } from "../benchmark.ts";
import { ensureBrowserPeers, Peer } from "../speed/peer.ts";
import { interleave, type Side } from "../speed/rounds.ts";
import { record, type Script } from "./scripts.ts";
import {
  inBrowserGym,
  inPlaywright,
  onInstances,
  type Played,
  type Player,
  Runner,
} from "./sides.ts";

const TARGETS = { browsergym: 8, playwright: 0.7, twoRunners: 1.6 };
const MOST_PAGE_LOADS = 2;
/** The jobs of each round. */
const JOBS = [
  ["app/django/move-customer", "app/trac/resolve"],
  ["app/django/delete-order", "app/trac/report-bug"],
  ["app/django/ship-paid-orders", "app/trac/change-priority"],
  ["app/django/add-product", "app/trac/delete-page"],
  ["app/django/change-quantity", "app/trac/move-to-milestone"],
];

async function inTurn<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await work(item));
  return results;
}

const actionsIn = (scripts: readonly Script[]): number =>
  sum(scripts.map(({ steps }) => steps.length));

/** Of all cores together. */
const busyMs = (): number =>
  sum(cpus().map(({ times: { user, nice, sys, irq } }) => user + nice + sys + irq));

async function compare(
  rounds: readonly Script[][],
  peers: Record<"browsergym" | "playwright", Player>,
  [first, second]: readonly [Runner, Runner],
): ReturnType<Benchmark> {
  const played: Record<string, Played[]> = {};
  const cores: Record<string, number[]> = {};
  const sideOf =
    (name: string, players: Player[]): Side =>
    async (round) => {
      const scripts = at(rounds, round % rounds.length);
      const [began, wasBusy] = [performance.now(), busyMs()];
      const runs = await Promise.all(players.map((play) => inTurn(scripts, play)));
      cores[name] = [...(cores[name] ?? []), (busyMs() - wasBusy) / (performance.now() - began)];
      played[name] = [...(played[name] ?? []), ...runs.flat()];
      for (const [index, { task, outcome }] of scripts.entries())
        if (runs.some((run) => at(run, index).outcome !== outcome))
          throw new Error(`The side ${name} left other data than the solution in ${task}`);
      const times = runs.map((run) => sum(run.map(({ resetMs, stepsMs }) => resetMs + stepsMs)));
      return Math.max(...times) / (players.length * actionsIn(scripts));
    };

  // Templates are compiled and caches filled at first use. BrowserGym shares Playwright's apps.
  const warming = [first.player(true), second.player(true), peers.playwright];
  await Promise.all(warming.map((play) => inTurn(rounds.flat(), play)));
  await peers.browsergym(at(rounds.flat(), 0));
  const paces = await interleave({
    tandem: sideOf("tandem", [first.player(true)]),
    twoRunners: sideOf("twoRunners", [first.player(true), second.player(true)]),
    withoutScreenshots: sideOf("withoutScreenshots", [first.player(false)]),
    playwright: sideOf("playwright", [peers.playwright]),
    browsergym: sideOf("browsergym", [peers.browsergym]),
  });

  // Rounds have different jobs, so each is compared with itself.
  const ratioOf = (slow: string, quick: string): number =>
    rounded(
      median(
        (paces[slow]?.roundsMs ?? []).map(
          (time, round) => time / Number(paces[quick]?.roundsMs[round]),
        ),
      ),
    );
  const ratios = {
    browsergym: ratioOf("browsergym", "tandem"),
    playwright: ratioOf("playwright", "withoutScreenshots"),
    twoRunners: ratioOf("tandem", "twoRunners"),
  };
  const misses = (["browsergym", "playwright", "twoRunners"] as const)
    .filter((name) => !(ratios[name] >= TARGETS[name]))
    .map((name) => `${name}: ${ratios[name]}, under ${TARGETS[name]}`);

  const resetOf = (name: string): number =>
    rounded(median((played[name] ?? []).map((each) => each.resetMs)));
  const pageLoadMs = rounded(
    median((played.playwright ?? []).flatMap((each) => each.loadMs ?? [])),
  );
  const pageLoads = rounded(resetOf("withoutScreenshots") / pageLoadMs);
  if (!(pageLoads <= MOST_PAGE_LOADS)) misses.push(`a reset costs ${pageLoads} page loads`);

  const sides = Object.entries(paces).map(([name, pace]) => [
    name,
    { ...pace, resetMs: resetOf(name), busyCores: rounded(median(cores[name] ?? [])) },
  ]);
  const work = { episodes: rounds.flat().length, actions: actionsIn(rounds.flat()) };
  return {
    figures: { ratios, ...Object.fromEntries(sides), reset: { pageLoadMs, pageLoads }, ...work },
    misses,
  };
}

/** The same actions on the same pages of Django and Trac: here, in BrowserGym and in plain Playwright. */
export const apps: Benchmark = async ({ scale }) => {
  const python = await ensureBrowserPeers();
  const executablePath = preferHeadlessShell(await ensureChromium());
  const closers: (() => Promise<void>)[] = [];
  try {
    const instances = new Map<string, AppInstance>();
    for (const task of at(JOBS, 0)) {
      const { app } = await findTask(task, undefined);
      const instance = await AppInstance.start(app, {
        cacheFolder: cacheFolder(),
        log: console.error,
      });
      closers.push(() => instance.stop());
      instances.set(app.name, instance);
    }
    const instanceOf = (task: string): AppInstance => {
      const instance = instances.get(taskNameOf(task).suite ?? "");
      if (!instance) throw new Error(`The app of ${task} is not running`);
      return instance;
    };
    const recorder = new Chromium({ executablePath });
    const rounds = await inTurn(JOBS.slice(0, Math.ceil(JOBS.length * scale)), (tasks) =>
      inTurn(tasks, (task) => record(recorder, instanceOf(task), task)),
    ).finally(() => recorder.close());

    const browser = await playwright.launch({ executablePath });
    const gym = new Peer(python, "apps_browsergym.py", { CHROMIUM: executablePath });
    const runners = [new Runner(), new Runner()] as const;
    closers.push(...[browser, gym, ...runners].map((each) => () => each.close()));
    const peers = {
      browsergym: onInstances(instanceOf, inBrowserGym(gym)),
      playwright: onInstances(instanceOf, inPlaywright(await browser.newPage())),
    };
    return await compare(rounds, peers, runners);
  } finally {
    await Promise.all(closers.map((close) => close()));
  }
};
