import { Random, range } from "@tandem/core/common";
import type { Box } from "@tandem/core/gui";
import { encodePng } from "@tandem/datasets";
import { FolderBlobStore } from "@tandem/db";
import { render } from "../apps/worker/src/models/vlm/render.ts";
import { type Benchmark, median, rounded } from "./benchmark.ts";

const PAGE = { width: 1280, height: 5400 };
const TILE_HEIGHT = 1500;
/** That tile as Qwen2.5-VL takes it. */
const SHOWN = { width: 1288, height: 1512 };
const SCREENSHOTS = 8;
const EXAMPLES_A_ROUND = 64;
const ROUNDS = 5;
/** As many as a trainer's process asks for. */
const AT_ONCE = 4;

/** White, with lines of dark specks that compress about as badly as text does. */
function screenshot(seed: number): Promise<Uint8Array> {
  const random = new Random("screenshot", seed);
  const pixels = new Uint8Array(PAGE.width * PAGE.height * 3).fill(255);
  for (let at = 0; at < pixels.length; at += 3) {
    const isInLine = Math.floor(at / 3 / PAGE.width) % 24 < 12;
    if (isInLine && random.below(4) === 0) pixels.fill(random.below(256), at, at + 3);
  }
  return encodePng({ pixels, ...PAGE, channels: 3 });
}

/** How many training examples a second one worker serves to the trainer, from tall screenshots. */
export const examples: Benchmark = async ({ folder, scale }) => {
  const blobs = new FolderBlobStore(folder);
  const images: string[] = [];
  for (const seed of range(SCREENSHOTS)) images.push(await blobs.put(await screenshot(seed)));
  const count = Math.ceil(EXAMPLES_A_ROUND * scale);

  async function serve(draw: number): Promise<string> {
    const top = Math.round(((PAGE.height - TILE_HEIGHT) * draw) / count);
    const image = images[draw % SCREENSHOTS] ?? "";
    const tile: Box = [0, top, PAGE.width, top + TILE_HEIGHT];
    const picture = { screen: { ...PAGE, image, tile }, size: SHOWN, marks: false };
    return JSON.stringify(await render(blobs, [{ role: "user", text: "", picture }]));
  }

  const rates: number[] = [];
  for (const _ of range(ROUNDS)) {
    const draws = range(count).values();
    const start = performance.now();
    await Promise.all(
      range(AT_ONCE).map(async () => {
        for (const draw of draws) await serve(draw);
      }),
    );
    rates.push(rounded((1000 * count) / (performance.now() - start)));
  }
  return { figures: { examplesASecond: median(rates), rounds: rates }, misses: [] };
};
