import { Chromium, preferHeadlessShell } from "@tandem/browser";
import { Random } from "@tandem/core/common";
import { centre, contains, type Point, type Step } from "@tandem/core/gui";
import { ensureChromium } from "../../apps/cli/src/programs/chromium.ts";
import { MiniwobEnvironment } from "../../apps/worker/src/environments/miniwob/environment.ts";
import { ensureMiniwobPages } from "../../apps/worker/src/environments/miniwob/pages.ts";
import { cacheFolder } from "../../bin/folders.js";

const MOST_CLICKS = 5;

export interface Browsing {
  executablePath: string;
  pagesFolder: string;
  chromium: Chromium;
}

/** An episode of clicks on elements that were drawn at random. */
export interface Clicked {
  task: string;
  seed: number;
  points: Point[];
  steps: Step[];
}

export async function withBrowser<Result>(
  work: (browsing: Browsing) => Promise<Result>,
): Promise<Result> {
  const executablePath = preferHeadlessShell(await ensureChromium());
  const pagesFolder = await ensureMiniwobPages({ cacheFolder: cacheFolder(), log: console.error });
  const chromium = new Chromium({ executablePath });
  try {
    return await work({ executablePath, pagesFolder, chromium });
  } finally {
    await chromium.close();
  }
}

/** Each episode ends when its task does, or after five clicks. */
export async function clickAtRandom(
  browsing: Browsing,
  tasks: readonly string[],
  seeds: readonly number[],
): Promise<Clicked[]> {
  const environment = new MiniwobEnvironment(browsing);
  const episodes: Clicked[] = [];
  for (const task of tasks) {
    for (const seed of seeds) episodes.push(await clickThrough(environment, task, seed));
  }
  await environment.close();
  return episodes;
}

async function clickThrough(
  environment: MiniwobEnvironment,
  task: string,
  seed: number,
): Promise<Clicked> {
  const random = new Random("clicks", task, seed);
  const clicked: Clicked = { task, seed, points: [], steps: [] };
  let { instruction, screen } = await environment.reset(task, seed);
  for (let index = 0; index < MOST_CLICKS; index++) {
    const inView = (screen.elements ?? []).flatMap(({ id, box }) =>
      box && contains([0, 0, 160, 210], centre(box)) ? { id, box } : [],
    );
    const { id, box } = random.pick(inView);
    const [x, y] = centre(box);
    const point: Point = [Math.round(x), Math.round(y)];
    const action = { type: "click", element: id } as const;
    clicked.points.push(point);
    clicked.steps.push({ episode: `${task}/${seed}`, index, instruction, screen, action });
    const next = await environment.step({ type: "click", point });
    if (next.done) break;
    screen = next.screen;
  }
  return clicked;
}
