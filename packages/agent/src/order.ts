import { InputError, parseSettings } from "@tandem/core/common";
import { originSchema, siteRulesSchema, webUrl } from "@tandem/core/environments";
import { publicPart, taskRequestSchema } from "@tandem/core/serving";
import { z } from "zod";
import type { RunOptions } from "./types.ts";

const { forbidden, readOnlyUrls, approval } = siteRulesSchema.shape;

/** A task's fields, and those of its site. */
const orderSchema = taskRequestSchema.omit({ approvalSeconds: true, dryRun: true }).extend({
  origins: z.array(originSchema).default([]),
  forbidden: forbidden.prefault({}),
  readOnlyUrls: readOnlyUrls.default([]),
  approval: approval.default("writes"),
});

export type Order = z.infer<typeof orderSchema>;

/** Its instruction has placeholders for its secrets. Throws `InputError`. */
export function parseOrder(url: string, instruction: string, options: RunOptions): Order {
  const { approve, ...settings } = options;
  const origin = webUrl(url)?.origin;
  if (!origin) throw InputError.at("page", "must be at an http or https address. Go to one first.");
  const order = parseSettings(orderSchema, { ...settings, url: origin, instruction });
  if (approve && order.approval === "none")
    throw InputError.at(
      "approve",
      'would never be asked, since `approval` is "none". Give one of them.',
    );
  return { ...order, ...publicPart(order), url: origin, origins: [origin, ...order.origins] };
}
