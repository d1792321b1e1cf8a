import { fileURLToPath } from "node:url";
import type { Step } from "@tandem/core/gui";
import sharp from "sharp";
import type { FormatName } from "../formats.ts";
import { openDataset } from "../open-dataset.ts";

export interface Reading {
  format: FormatName;
  steps: Step[];
  images: (Uint8Array | undefined)[];
  warnings: string[];
}

export async function readAll(path: string, format?: FormatName): Promise<Reading> {
  const source = await openDataset(path, { format });
  try {
    const reading: Reading = { format: source.format, steps: [], images: [], warnings: [] };
    for await (const { step, image } of source.steps({ images: true })) {
      reading.steps.push(step);
      reading.images.push(image);
    }
    return { ...reading, warnings: source.warnings() };
  } finally {
    await source.close();
  }
}

export function stepWith(fields: Record<string, unknown> = {}): Record<string, unknown> {
  return { episode: "e1", index: 0, instruction: "Go back", action: { type: "back" }, ...fields };
}

export function png(width: number, height: number): Promise<Buffer> {
  return sharp({ create: { width, height, channels: 3, background: "teal" } })
    .png()
    .toBuffer();
}

export function fixture(name: string): string {
  return fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
}
