import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { at, groupBy, range, sum } from "@tandem/core/common";
import { z } from "zod";
import { apt, ensureProgram, isOnPath } from "../../apps/cli/src/programs/install.ts";
import { capture } from "../../apps/cli/src/system/processes.ts";
import { MiniwobEnvironment } from "../../apps/worker/src/environments/miniwob/environment.ts";
import type { Benchmark } from "../benchmark.ts";
import { type Browsing, type Clicked, clickAtRandom, withBrowser } from "./clicks.ts";
import { ensureBrowserPeers, Peer } from "./peer.ts";
import { interleave, ROUNDS, ratiosOf, type Side } from "./rounds.ts";

const TARGETS = { miniwob: 3, browsergym: 20 };
/** Small and large pages, with and without jQuery's widgets. */
const TASKS = ["click-button", "click-checkboxes", "click-tab-2", "login-user", "email-inbox"];
const SEEDS_A_ROUND = 2;
/** A peer does not wait for a page's animations or pictures, so a few of its clicks may miss. */
const LEAST_ALIKE = 0.9;

const playedSchema = z.object({
  seconds: z.number(),
  episodes: z.array(z.object({ instruction: z.string(), clicks: z.number(), won: z.boolean() })),
});
type Played = z.infer<typeof playedSchema>;
type Player = (task: string, episodes: readonly Clicked[]) => Promise<Played>;

function ensureChromedriver(): Promise<string> {
  return ensureProgram({
    name: "ChromeDriver",
    find: async () =>
      (await isOnPath("chromedriver")) ? capture(["which", "chromedriver"]) : undefined,
    installers: [apt("chromium-driver")],
    advice: async () => "Farama's environment needs it on the PATH, in the version of Chromium.",
  });
}

/** Like Farama's side, it loads a task's page before the clock starts. */
function ownPlayer(browsing: Browsing): Player {
  const saveScreenshot = async (image: Uint8Array): Promise<string> => `${image.length} bytes`;
  const environment = new MiniwobEnvironment({ ...browsing, saveScreenshot });
  return async (task, clicked) => {
    await environment.reset(task, 0);
    const episodes: Played["episodes"] = [];
    const start = performance.now();
    for (const { seed, points } of clicked) {
      const { instruction } = await environment.reset(task, seed);
      let clicks = 0;
      let reward: number | undefined;
      while (reward === undefined && clicks < points.length) {
        ({ reward } = await environment.step({ type: "click", point: at(points, clicks++) }));
      }
      episodes.push({ instruction, clicks, won: (reward ?? 0) > 0 });
    }
    const seconds = (performance.now() - start) / 1000;
    await environment.close();
    return { seconds, episodes };
  };
}

function playerOf(peer: Peer): Player {
  return (task, clicked) =>
    peer.ask(
      { task, episodes: clicked.map(({ seed, points }) => ({ seed, points })) },
      playedSchema,
    );
}

/** The same clicks on the same MiniWoB++ episodes, here and in two other environments. */
export const rollout: Benchmark = async ({ scale }) => {
  const python = await ensureBrowserPeers();
  return withBrowser(async (browsing) => {
    const variables = {
      MINIWOB_CHROME_BINARY: browsing.executablePath,
      MINIWOB_CHROMEDRIVER: await ensureChromedriver(),
      MINIWOB_URL: `file://${join(browsing.pagesFolder, "miniwob")}/`,
      SE_AVOID_STATS: "true",
    };
    const tasks = TASKS.slice(0, Math.ceil(TASKS.length * scale));
    const clicked = await clickAtRandom(browsing, tasks, range(ROUNDS * SEEDS_A_ROUND, 1));

    const outcomes: Record<string, Played["episodes"]> = {};
    const sideOf =
      (name: string, play: Player): Side =>
      async (round) => {
        const own = clicked.filter(({ seed }) => seed % ROUNDS === round);
        const played: Played[] = [];
        for (const [task, episodes] of groupBy(own, ({ task }) => task)) {
          played.push(await play(task, episodes));
        }
        const episodes = played.flatMap((each) => each.episodes);
        outcomes[name] = [...(outcomes[name] ?? []), ...episodes];
        const seconds = sum(played.map((each) => each.seconds));
        return (1000 * seconds) / sum(episodes.map(({ clicks }) => clicks));
      };

    const farama = new Peer(python, "play_farama.py", variables);
    const browsergym = new Peer(python, "play_browsergym.py", variables);
    try {
      const paces = await interleave({
        tandem: sideOf("tandem", ownPlayer(browsing)),
        miniwob: sideOf("miniwob", playerOf(farama)),
        browsergym: sideOf("browsergym", playerOf(browsergym)),
      });
      const { ratios, misses } = ratiosOf(paces, TARGETS);
      const { tandem = [], ...peers } = outcomes;
      const alike = Object.entries(peers).map(([name, episodes]): [string, number] => [
        name,
        episodes.filter((episode, index) => isDeepStrictEqual(episode, tandem[index])).length,
      ]);
      for (const [name, count] of alike) {
        if (count < LEAST_ALIKE * tandem.length) misses.push(`${name} played other episodes`);
      }
      const work = {
        episodes: tandem.length,
        clicks: sum(tandem.map(({ clicks }) => clicks)),
        episodesLikeOurs: Object.fromEntries(alike),
      };
      return { figures: { ratios, ...paces, ...work }, misses };
    } finally {
      await Promise.all([farama.close(), browsergym.close()]);
    }
  });
};
