import { fileURLToPath } from "node:url";
import { readDocument } from "@tandem/datasets";
import { z } from "zod";
import { startTestLab } from "../tests/testing/lab.ts";
import type { Benchmark } from "./benchmark.ts";
import { Client } from "./client.ts";
import { type PlainSite, plainPages, servePlainPages } from "./plain-site.ts";

const AGENT = "quickstart";

const groupSchema = z.record(z.string(), z.array(z.tuple([z.string(), z.string()])));
const casesSchema = z.record(z.string(), groupSchema);
const siteSchema = z.object({ id: z.string() });

/** No task has a check. One counts when its server got the one request that it should, and no other. */
async function playPages(
  client: Client,
  site: PlainSite,
  pages: z.infer<typeof groupSchema>,
): Promise<object> {
  const tallies = { learnedWording: { solved: 0, of: 0 }, reworded: { solved: 0, of: 0 } };
  const failed: { instruction: string; received: string[] }[] = [];
  for (const [page, cases] of Object.entries(pages)) {
    for (const [position, [instruction, expected]] of cases.entries()) {
      const url = `${site.origin}/${page}.html`;
      await client.complete("/tasks", { agent: AGENT, url, instruction });
      const received = site.received.splice(0);
      const tally = position === 0 ? tallies.learnedWording : tallies.reworded;
      tally.of++;
      if (received.length === 1 && received[0] === expected) tally.solved++;
      else failed.push({ instruction, received });
    }
  }
  return { ...tallies, failed };
}

/** For a lab that has the agent. */
export async function playAllPages(client: Client): Promise<Record<string, object>> {
  const cases = await readDocument(fileURLToPath(new URL("cases.yaml", plainPages)));
  const site = await servePlainPages();
  try {
    const settings = { name: "plain", origins: [site.origin], approval: "none" };
    await client.send("POST", "/sites", siteSchema, settings);
    const figures: Record<string, object> = {};
    for (const [name, group] of Object.entries(casesSchema.parse(cases)))
      figures[name] = await playPages(client, site, group);
    return figures;
  } finally {
    site.close();
  }
}

/** How often the quickstart's agent carries out an instruction on plain pages that it never saw. */
export const pages: Benchmark = async ({ seed }) => {
  const lab = await startTestLab();
  try {
    const client = new Client(lab);
    await client.complete("/experiments", { name: AGENT, recipe: "explore", seed });
    return { figures: await playAllPages(client), misses: [] };
  } finally {
    await lab.stop();
  }
};
