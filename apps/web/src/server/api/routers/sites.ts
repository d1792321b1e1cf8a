import { newNameSchema } from "@tandem/core/common";
import {
  signInSchema,
  siteRulesSchema,
  siteSecretsSchema,
  siteSettingsSchema,
} from "@tandem/core/environments";
import {
  addSite,
  changeSite,
  type Database,
  deleteSite,
  findSite,
  forgetSignIn,
  listBlockedOrigins,
  listSites,
  pageOf,
  type Site,
  storeSignIn,
} from "@tandem/db";
import { z } from "zod";
import { notFound } from "../errors.ts";
import { lookupText, moment, pageRequest, pageSchema, paging } from "../schemas.ts";
import { route, router } from "../trpc.ts";

const { origins, disposable, signInUrl, certificate } = siteSettingsSchema.shape;

const siteSchema = z.object({
  id: z.uuid(),
  ...siteSettingsSchema.shape,
  ...siteRulesSchema.shape,
  secrets: z
    .array(siteSecretsSchema.keyof())
    .describe("The names of the secret settings that it has. Their values are never given out."),
  signedInAt: moment.nullable().describe("When its sign-in was stored. It is never given out."),
  signInExpiredAt: moment.nullable().describe("When a browser found that sign-in expired."),
  createdAt: moment,
});

const blockedSchema = z.object({ origin: z.string(), requests: z.int(), lastAt: moment });

export const bySite = z.strictObject({ id: lookupText.describe("The site's id or name.") });

export async function siteOf(db: Database, reference: string): Promise<Site> {
  const site = await findSite(db, reference);
  if (!site) throw notFound(`site ${reference}`);
  return site;
}

function viewOf(site: Site): z.input<typeof siteSchema> {
  const secrets = siteSecretsSchema.keyof().options.filter((name) => name in site.sealedSecrets);
  return { ...site, secrets };
}

export const sitesRouter = router({
  list: route("read", "GET", "/sites", "List the sites that the browser may visit")
    .input(pageRequest)
    .output(pageSchema(siteSchema))
    .query(async ({ ctx, input }) => pageOf((await listSites(ctx.store.db)).map(viewOf), input)),

  add: route("manage sites", "POST", "/sites", "Allow the browser to visit some origins")
    .input(siteSettingsSchema.extend({ ...siteSecretsSchema.shape, name: newNameSchema }))
    .output(siteSchema)
    .mutation(({ ctx, input }) => addSite(ctx.store, input).then(viewOf)),

  get: route("read", "GET", "/sites/{id}", "Get a site")
    .input(bySite)
    .output(siteSchema)
    .query(({ ctx, input }) => siteOf(ctx.store.db, input.id).then(viewOf)),

  change: route("manage sites", "PATCH", "/sites/{id}", "Change some of a site's settings")
    .input(
      bySite.extend({
        origins: origins.optional(),
        disposable: disposable.unwrap().optional(),
        signInUrl: signInUrl.unwrap().optional(),
        certificate,
        ...siteSecretsSchema.shape,
        ...siteRulesSchema.partial().shape,
      }),
    )
    .output(siteSchema)
    .mutation(async ({ ctx: { store }, input: { id, ...changes } }) =>
      changeSite(store, (await siteOf(store.db, id)).id, changes).then(viewOf),
    ),

  delete: route("manage sites", "DELETE", "/sites/{id}", "Delete a site and its sign-in")
    .input(bySite)
    .output(z.object({ id: z.uuid() }))
    .mutation(async ({ ctx: { store }, input }) => {
      const { id } = await siteOf(store.db, input.id);
      await deleteSite(store.db, id);
      return { id };
    }),

  signIn: route("manage sites", "POST", "/sites/{id}/sign-in", "Store or renew a site's sign-in")
    .input(bySite.extend({ state: signInSchema.describe("Playwright's storage state.") }))
    .output(siteSchema)
    .mutation(async ({ ctx: { store }, input }) =>
      storeSignIn(store, await siteOf(store.db, input.id), input.state).then(viewOf),
    ),

  signOut: route("manage sites", "DELETE", "/sites/{id}/sign-in", "Forget a site's sign-in")
    .input(bySite)
    .output(siteSchema)
    .mutation(async ({ ctx: { store }, input }) =>
      forgetSignIn(store.db, (await siteOf(store.db, input.id)).id).then(viewOf),
    ),

  blocked: route("read", "GET", "/sites/{id}/blocked", "List the origins that were blocked")
    .input(bySite.extend(paging))
    .output(pageSchema(blockedSchema))
    .query(async ({ ctx: { store }, input }) =>
      pageOf(await listBlockedOrigins(store.db, await siteOf(store.db, input.id)), input),
    ),
});
