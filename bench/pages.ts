import { fileURLToPath } from "node:url";
import { readDocument } from "@tandem/core/files";
import { z } from "zod";
import { startTestLab } from "../tests/lab.ts";
import type { Benchmark } from "./benchmark.ts";
import { Client } from "./client.ts";
import { type PlainSite, plainPages, servePlainPages } from "./plain-site.ts";

const halfSchema = z.record(z.string(), z.array(z.tuple([z.string(), z.string()])));
const casesSchema = z.object({ tune: halfSchema, test: halfSchema });
const siteSchema = z.object({ id: z.string() });

export async function readCases(): Promise<z.infer<typeof casesSchema>> {
  return casesSchema.parse(await readDocument(fileURLToPath(new URL("cases.yaml", plainPages))));
}

/** No task has a check. One counts when its server got the one request that it should, and no other. */
export async function playPages(
  client: Client,
  site: PlainSite,
  agent: string,
  pages: z.infer<typeof halfSchema>,
): Promise<object> {
  const tallies = { learnedWording: { solved: 0, of: 0 }, reworded: { solved: 0, of: 0 } };
  const failed: { instruction: string; received: string[] }[] = [];
  for (const [page, cases] of Object.entries(pages)) {
    for (const [position, [instruction, expected]] of cases.entries()) {
      await client.complete("/tasks", { agent, url: `${site.origin}/${page}.html`, instruction });
      const received = site.received.splice(0);
      const tally = position === 0 ? tallies.learnedWording : tallies.reworded;
      tally.of++;
      if (received.length === 1 && received[0] === expected) tally.solved++;
      else failed.push({ instruction, received });
    }
  }
  return { ...tallies, failed };
}

/** How often the quickstart's agent carries out an instruction on plain pages that it never saw. */
export const pages: Benchmark = async () => {
  const { tune, test } = await readCases();
  const lab = await startTestLab();
  const site = await servePlainPages();
  try {
    const client = new Client(lab);
    await client.complete("/experiments", { name: "quickstart", recipe: "explore" });
    await client.send("POST", "/sites", siteSchema, { name: "plain", origins: [site.origin] });
    const figures = {
      tune: await playPages(client, site, "quickstart", tune),
      test: await playPages(client, site, "quickstart", test),
    };
    return { figures, misses: [] };
  } finally {
    site.close();
    await lab.stop();
  }
};
