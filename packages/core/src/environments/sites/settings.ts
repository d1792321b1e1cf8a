import { z } from "zod";
import { nameSchema } from "../../common/index.ts";
import { forbiddenSchema } from "./forbidden.ts";
import { originSchema, webUrlSchema } from "./site.ts";
import { readOnlyUrlsSchema } from "./writes.ts";

export const approvals = ["writes", "none"] as const;
export type Approval = (typeof approvals)[number];

/** What agents may do on a site. */
export const siteRulesSchema = z.object({
  forbidden: forbiddenSchema.describe("What no task or episode on the site may touch."),
  approval: z
    .enum(approvals)
    .describe(
      "`writes`: what would change data waits for a member. That is the default, unless the site is disposable.",
    ),
  readOnlyUrls: readOnlyUrlsSchema,
});
export type SiteRules = z.infer<typeof siteRulesSchema>;

export const defaultApproval = (disposable: boolean): Approval => (disposable ? "none" : "writes");

export const siteSettingsSchema = z.strictObject({
  name: nameSchema,
  origins: z
    .array(originSchema)
    .min(1)
    .max(100)
    .overwrite((origins) => [...new Set(origins)])
    .describe("All that the browser may reach. A suite's paths are on the first."),
  disposable: z
    .boolean()
    .default(false)
    .describe("Its data may be changed at random. Exploration needs this."),
  signInUrl: webUrlSchema
    .nullable()
    .default(null)
    .describe("Its sign-in page. To be sent there means that the stored sign-in has expired."),
  ...siteRulesSchema.partial().shape,
});
export type SiteSettings = z.infer<typeof siteSettingsSchema>;
