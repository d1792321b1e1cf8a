import { z } from "zod";
import { nameSchema } from "../../common/index.ts";
import { forbiddenSchema } from "./forbidden.ts";
import { certificatesIn, credentialsSchema, originSchema, webUrlSchema } from "./site.ts";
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

/** The lab keeps these encrypted, and gives none out. Null removes one. */
export const siteSecretsSchema = z.object({
  basicAuth: credentialsSchema
    .nullable()
    .optional()
    .describe("For any of its origins that asks for HTTP basic authentication."),
  credentials: credentialsSchema
    .nullable()
    .optional()
    .describe("What the lab enters on the sign-in page, whenever it needs a new sign-in."),
  signInScript: z
    .string()
    .trim()
    .min(1)
    .max(100_000)
    .nullable()
    .optional()
    .describe(
      "Runs in the sign-in page instead: the body of an async function, with `username` and `password`.",
    ),
});
export type SiteSecrets = z.infer<typeof siteSecretsSchema>;

const certificateSchema = z
  .string()
  .max(100_000)
  .refine((pem) => !pem.includes("PRIVATE KEY"), "has a private key. Give only the certificate")
  .refine(
    (pem) => certificatesIn(pem).length > 0,
    "must be the text of a PEM file, from -----BEGIN CERTIFICATE----- on",
  )
  .overwrite((pem) => certificatesIn(pem).join("\n"));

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
  certificate: certificateSchema
    .nullable()
    .optional()
    .describe(
      "As PEM: the site's own certificate, or its issuer's. It is trusted for this site alone.",
    ),
  ...siteRulesSchema.partial().shape,
});
export type SiteSettings = z.infer<typeof siteSettingsSchema>;
