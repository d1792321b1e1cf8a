import { z } from "zod";
import { endings, playedStepSchema } from "../agents/index.ts";
import { InputError, nameSchema } from "../common/index.ts";
import {
  approvals,
  type Check,
  checkSchema,
  filesSchema,
  mapCheck,
  webUrlSchema,
} from "../environments/index.ts";
import { Secrets, secretNamesIn, secretsSchema } from "./secrets.ts";

export const taskStatuses = [
  "queued",
  "running",
  "waiting",
  "succeeded",
  "failed",
  "cancelled",
] as const;
export type TaskStatus = (typeof taskStatuses)[number];

/** `declined`: a write was not sent, since a member said no, nobody answered, or it was a dry run. */
export const taskEndings = [...endings, "declined"] as const;

export const instructionSchema = z.string().trim().min(1, "must not be empty").max(4_000);

/** What a client asks for. */
export const taskRequestSchema = z.strictObject({
  url: webUrlSchema.describe("Where it starts. A site must allow its origin."),
  site: nameSchema
    .optional()
    .describe("The site's name. Needed when several allow the URL's origin."),
  instruction: instructionSchema.describe("`{{name}}` stands for one of the `secrets`."),
  maxSteps: z.int().min(1).max(100).default(20),
  check: z
    .preprocess((given) => (JSON.stringify(given) === "{}" ? null : given), checkSchema.nullable())
    .optional()
    .describe("Ends the task as soon as it holds, and decides `success`."),
  secrets: secretsSchema
    .default({})
    .describe("Values by name. They are typed into the page, and shown nowhere else."),
  files: filesSchema.optional(),
  pageSeconds: z
    .number()
    .min(1)
    .max(120)
    .default(30)
    .describe("How long the page may take to load or to answer, before it counts as hung."),
  approval: z
    .enum(approvals)
    .optional()
    .describe("By default the site's. `writes` may tighten that, and `none` may not loosen it."),
  approvalSeconds: z
    .number()
    .min(1)
    .max(3_600)
    .default(300)
    .describe("How long a write waits for an answer, before it counts as declined."),
  dryRun: z
    .boolean()
    .default(false)
    .describe("Ends the task at its first write, which is reported as `pending` and not sent."),
});
export type TaskRequest = z.infer<typeof taskRequestSchema>;

export const taskStepSchema = playedStepSchema.extend({ url: z.string() });
export type TaskStep = z.infer<typeof taskStepSchema>;

/** What may be stored and shown of an order. Throws `InputError` for a placeholder without a value. */
export function publicPart(order: Pick<TaskRequest, "url" | "instruction" | "check" | "secrets">): {
  url: string;
  instruction: string;
  check: Check | null;
} {
  const secrets = new Secrets(order.secrets);
  const shown =
    (field: string) =>
    (text: string): string => {
      const missing = secretNamesIn(text).find((name) => !Object.hasOwn(order.secrets, name));
      if (missing === undefined) return secrets.mask(text);
      throw InputError.at("secrets", `has no "${missing}", which the ${field} names.`);
    };
  return {
    url: secrets.mask(order.url),
    instruction: shown("instruction")(order.instruction),
    check: order.check ? mapCheck(order.check, shown("check")) : null,
  };
}
