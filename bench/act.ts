import { setTimeout as sleep } from "node:timers/promises";
import { at, range } from "@tandem/core/common";
import { type Element, pointSchema } from "@tandem/core/gui";
import { encodePng } from "@tandem/datasets";
import { z } from "zod";
import { startTestLab } from "../tests/testing/lab.ts";
import { type Benchmark, median, rounded } from "./benchmark.ts";
import { Client, workSchema } from "./client.ts";

const TARGET_MS = 100;
const ROUNDS = 5;
const REQUESTS_A_ROUND = 40;
const SIZES = [20, 1000];
const VIEWPORT = { width: 1280, height: 720 };

/** The quickstart's networks, with less schooling: an answer's time does not depend on that. */
const brief = { rounds: 1, stepsPerTask: 40, trainingSteps: 30, grounderSteps: 30 };

const answerSchema = z.object({ action: z.object({ point: pointSchema }) });
const stagesSchema = z.object({
  items: z.array(z.object({ operation: z.string(), status: z.string() })),
});

/** A list of orders, with a cell, a field, a link and a button in each row. */
function ordersPage(size: number): Element[] {
  return range(size).map((index): Element => {
    const row = Math.floor(index / 4);
    const [x, y] = [40 + 300 * (index % 4), 30 * row];
    const kinds: Element[] = [
      { role: "cell", text: `Order ${row}` },
      { role: "textbox", label: "Note", value: "", states: ["clickable", "editable"] },
      { role: "link", text: `Invoice ${row}`, states: ["clickable"] },
      { role: "button", text: "Ship", states: ["clickable"] },
    ];
    return {
      ...at(kinds, index % 4),
      id: `${index}`,
      group: `${row}`,
      box: [x, y, x + 200, y + 24],
    };
  });
}

/** Noise in one part, so that the file is as large as a real page's. */
async function screenshot(): Promise<string> {
  const pixels = new Uint8Array(VIEWPORT.width * VIEWPORT.height).fill(255);
  for (const part of range(2))
    crypto.getRandomValues(pixels.subarray(part << 16, (part + 1) << 16));
  const file = await encodePng({ ...VIEWPORT, pixels, channels: 1 });
  return `data:image/png;base64,${Buffer.from(file).toString("base64")}`;
}

async function modelsInTraining(client: Client, id: string): Promise<number> {
  const { items } = await client.send("GET", `/experiments/${id}/stages`, stagesSchema);
  return items.filter(({ operation, status }) => operation === "fineTune" && status === "running")
    .length;
}

async function measure(client: Client, requests: number): Promise<Record<string, number[]>> {
  const image = await screenshot();
  const times = new Map(SIZES.map((size): [number, number[]] => [size, []]));
  for (const _round of range(ROUNDS)) {
    for (const [size, own] of times) {
      const screen = { ...VIEWPORT, image, elements: ordersPage(size) };
      for (const request of range(requests)) {
        const instruction = `Find Order ${request % (size / 4)} and click the Ship button.`;
        const start = performance.now();
        await client.send("POST", "/agents/served/act", answerSchema, { instruction, screen });
        own.push(performance.now() - start);
      }
    }
  }
  return Object.fromEntries([...times].map(([size, own]) => [`${size} elements`, own]));
}

function summary(times: Record<string, number[]>): Record<string, { medianMs: number }> {
  const entries = Object.entries(times).map(([name, own]) => {
    const slow = at(
      own.toSorted((a, b) => a - b),
      Math.floor(0.95 * own.length),
    );
    return [name, { medianMs: rounded(median(own)), p95Ms: rounded(slow), requests: own.length }];
  });
  return Object.fromEntries(entries);
}

/** How long a compact agent takes over `act`, by REST, in an idle lab and while two models train. */
export const act: Benchmark = async ({ scale }) => {
  const requests = Math.ceil(REQUESTS_A_ROUND * scale);
  const lab = await startTestLab();
  try {
    const client = new Client(lab);
    await client.complete("/experiments", { name: "served", recipe: "explore", ...brief });
    const [firstMs = 0] = Object.values(await measure(client, 1)).flat();
    const idle = summary(await measure(client, requests));

    const endless = { name: "load", recipe: "fine-tune", dataset: "served", steps: 1_000_000 };
    const { id } = await client.send("POST", "/experiments", workSchema, endless);
    while ((await modelsInTraining(client, id)) === 0) {
      const { error } = await client.send("GET", `/experiments/${id}`, workSchema);
      if (error) throw new Error(error);
      await sleep(200);
    }
    // Past the reading of its dataset.
    await sleep(5_000);
    const training = summary(await measure(client, requests));
    const models = await modelsInTraining(client, id);

    const misses = Object.entries(training)
      .filter(([, { medianMs }]) => medianMs > TARGET_MS)
      .map(([name, { medianMs }]) => `act took ${medianMs} ms on ${name}, over ${TARGET_MS} ms`);
    if (models === 0) misses.push("the training had stopped before the last request");
    return {
      figures: { training, modelsInTraining: models, idle, firstMs: rounded(firstMs) },
      misses,
    };
  } finally {
    await lab.stop();
  }
};
