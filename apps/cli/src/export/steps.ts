import { type Step, stepSchema } from "@tandem/core/gui";
import { z } from "zod";
import type { RestClient } from "../client/rest-client.ts";

const pageSchema = z.object({ items: z.array(stepSchema), nextCursor: z.string().nullable() });

/** A split's episodes, one at a time. The lab lists an episode's steps together. */
export async function* fetchEpisodes(
  client: RestClient,
  dataset: string,
  split: string,
): AsyncGenerator<Step[]> {
  let episode: Step[] = [];
  let cursor: string | null = null;
  do {
    const query = new URLSearchParams({ split, ...(cursor && { cursor }) });
    const page: z.infer<typeof pageSchema> = await client.get(
      `/datasets/${dataset}/steps?${query}`,
      pageSchema,
    );
    for (const step of page.items) {
      if (episode[0] && episode[0].episode !== step.episode) {
        yield episode;
        episode = [];
      }
      episode.push(step);
    }
    cursor = page.nextCursor;
  } while (cursor);
  if (episode.length > 0) yield episode;
}

export function fetchScreenshot(client: RestClient, hash: string): Promise<Uint8Array> {
  return client.get(`/screenshots/${hash}`, z.instanceof(Uint8Array));
}
