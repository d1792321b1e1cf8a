import { z } from "zod";
import type { ListedModel } from "./api.ts";

const listingSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      // vLLM and llama.cpp say which weights stand behind a name.
      root: z.string().nullish(),
      meta: z.object({ n_params: z.number().optional(), size: z.number().optional() }).nullish(),
    }),
  ),
});

/** The body of `GET /models`, which OpenAI's and Anthropic's APIs share. */
export function readListing(body: unknown): ListedModel[] | undefined {
  return listingSchema.safeParse(body).data?.data.map(({ id, root, meta }) => ({
    id,
    weights: root ?? (meta?.size ? `${meta.n_params} parameters in ${meta.size} bytes` : undefined),
  }));
}
