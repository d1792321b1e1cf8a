import { Chromium } from "@tandem/browser";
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

async function compare(
  rounds: readonly Script[][],
  peers: Record<"browsergym" | "playwright", Player>,
  [first, second]: readonly [Runner, Runner],
): ReturnType<Benchmark> {
  const misses = new Set<string>();
  const played: Record<string, Played[]> = {};
  const sideOf =
    (name: string, play: Player): Side =>
    async (round) => {
      const scripts = at(rounds, round % rounds.length);
      const own = await inTurn(scripts, play);
      played[name] = [...(played[name] ?? []), ...own];
      for (const [index, { task, outcome }] of scripts.entries())
        if (at(own, index).outcome !== outcome) misses.add(`${name} left other data in ${task}`);
      const time = sum(own.map(({ resetMs, stepsMs }) => resetMs + stepsMs));
      return time / sum(scripts.map(({ steps }) => steps.length));
    };
  const together = [first, second].map((runner) => sideOf("twoRunners", runner.player(true)));

  // Templates are compiled and caches filled at first use. BrowserGym keeps none, and shares its apps.
  const warming = [first.player(true), second.player(true), peers.playwright];
  await Promise.all(warming.map((play) => inTurn(rounds.flat(), play)));
  const paces = await interleave({
    tandem: sideOf("tandem", first.player(true)),
    browsergym: sideOf("browsergym", peers.browsergym),
    withoutScreenshots: sideOf("withoutScreenshots", first.player(false)),
    playwright: sideOf("playwright", peers.playwright),
    twoRunners: async (round) =>
      Math.max(...(await Promise.all(together.map((side) => side(round))))) / together.length,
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
  for (const name of ["browsergym", "playwright", "twoRunners"] as const)
    if (!(ratios[name] >= TARGETS[name]))
      misses.add(`${name}: ${ratios[name]}, under ${TARGETS[name]}`);

  const { withoutScreenshots: own = [] } = played;
  const resetMs = rounded(median(own.map((each) => each.resetMs)));
  const pageLoadMs = rounded(median(own.flatMap((each) => each.loadMs ?? [])));
  const pageLoads = rounded(resetMs / pageLoadMs);
  if (!(pageLoads <= MOST_PAGE_LOADS)) misses.add(`a reset costs ${pageLoads} page loads`);
  const work = {
    episodes: rounds.flat().length,
    actions: sum(rounds.flat().map(({ steps }) => steps.length)),
  };
  return {
    figures: { ratios, ...paces, reset: { resetMs, pageLoadMs, pageLoads }, ...work },
    misses: [...misses],
  };
}

/** The same actions on the same pages of Django and Trac: here, in BrowserGym and in plain Playwright. */
export const apps: Benchmark = async ({ scale }) => {
  const [python, executablePath] = [await ensureBrowserPeers(), await ensureChromium()];
  const closers: (() => Promise<void>)[] = [];
  try {
    const instances = new Map<string, AppInstance>();
    for (const task of at(JOBS, 0)) {
      const { app } = findTask(task, undefined);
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
