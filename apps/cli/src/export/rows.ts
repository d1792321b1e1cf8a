import { createHash } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { observeSteps } from "@tandem/core/agents";
import { screenRuleSetting } from "@tandem/core/experiments";
import type { Step } from "@tandem/core/gui";
import { applyScreenRule } from "@tandem/core/heuristics";
import {
  type PromptSettings,
  promptOf,
  sampleOf,
  type TrainerFormat,
  trainerFormats,
} from "@tandem/core/learning";
import { drawPicture } from "@tandem/core/llm/marks";
import type { Level } from "@tandem/core/scoring";

interface Destination {
  folder: string;
  screenshot(hash: string): Promise<Uint8Array>;
}

/** A line of the export, or why a step has none. */
export type ExportOutcome = { row: object } | { skipped: string };

/** Returns its path within the folder. */
async function saveImage(folder: string, bytes: Uint8Array): Promise<string> {
  const extension = { 137: "png", 255: "jpg" }[bytes[0] ?? 0] ?? "webp";
  const path = `images/${createHash("sha256").update(bytes).digest("hex").slice(0, 32)}.${extension}`;
  await mkdir(join(folder, "images"), { recursive: true });
  await writeFile(join(folder, path), bytes);
  return path;
}

/** Tandem's own step format, which `tandem import` reads back. */
export async function* stepRows(episode: Step[], to: Destination): AsyncGenerator<ExportOutcome> {
  for (const step of episode) {
    const hash = step.screen?.image;
    const image = hash && (await saveImage(to.folder, await to.screenshot(hash)));
    yield { row: image ? { ...step, screen: { ...step.screen, image } } : step };
  }
}

export async function* trainerRows(
  episode: Step[],
  to: Destination,
  wish: { format: TrainerFormat; asking: PromptSettings; level: Level; grpo: boolean },
): AsyncGenerator<ExportOutcome> {
  const rule = screenRuleSetting.parse({});
  const isVisual = promptOf(wish.asking).screenshot !== "none";
  for (const observed of observeSteps(episode, wish.level)) {
    const observation = applyScreenRule(observed.observation, rule);
    // Trainers take a picture in every row, or in none.
    if (isVisual && !observation.screen.image) {
      yield { skipped: "no screenshot (--screenshot none exports text alone)" };
      continue;
    }
    const sample = sampleOf(wish.asking, { ...observed, observation });
    if (!sample || (!wish.grpo && sample.answer === undefined)) {
      yield {
        skipped: sample ? "no way to name the target (try --points)" : "no target to ground",
      };
      continue;
    }
    const images: string[] = [];
    for (const { picture } of sample.messages) {
      if (!picture) continue;
      const drawn = await drawPicture(await to.screenshot(picture.screen.image), picture);
      images.push(join(to.folder, await saveImage(to.folder, drawn)));
    }
    const answer = wish.grpo ? undefined : sample.answer;
    yield { row: trainerFormats[wish.format]({ ...sample, images, answer }) };
  }
}
