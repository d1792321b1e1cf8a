import { InputError, unknownValue } from "@tandem/core/common";
import {
  defaultApproval,
  type SignIn,
  type SiteAccess,
  type SiteRules,
  type SiteSecrets,
  type SiteSettings,
  signInFor,
  signInSchema,
} from "@tandem/core/environments";
import { and, desc, eq, notInArray, sql } from "drizzle-orm";
import { canonicalJson } from "../../hash.ts";
import { blockedOrigins, sites } from "../../schema/sites.ts";
import type { Database, Store } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { openSecrets, requireReadableCertificate, sealSecrets } from "./site-secrets.ts";

export type Site = typeof sites.$inferSelect;
export type BlockedOrigin = typeof blockedOrigins.$inferSelect;

const MOST_BLOCKED_SHOWN = 200;

export function listSites(db: Database): Promise<Site[]> {
  return db.select().from(sites).orderBy(sites.createdAt, sites.id);
}

/** By id, or else by name. */
export async function findSite(db: Database, reference: string): Promise<Site | undefined> {
  const all = await listSites(db);
  return all.find(({ id }) => id === reference) ?? all.find(({ name }) => name === reference);
}

/** Throws `InputError` with the nearest known name. */
export async function resolveSite(db: Database, reference: string): Promise<Site> {
  const site = await findSite(db, reference);
  if (site) return site;
  const names = (await listSites(db)).map(({ name }) => name);
  throw InputError.at("site", unknownValue("site", reference, names));
}

/** Adding the same site again changes nothing. Throws `InputError` if another has its name. */
export async function addSite(store: Store, given: SiteSettings & SiteSecrets): Promise<Site> {
  const { db } = store;
  const { basicAuth, credentials, signInScript, ...settings } = given;
  requireReadableCertificate(settings.certificate);
  const sealedSecrets = sealSecrets(store, { basicAuth, credentials, signInScript });
  const { approval = defaultApproval(settings.disposable) } = settings;
  await db
    .insert(sites)
    .values({ ...settings, approval, sealedSecrets })
    .onConflictDoNothing();
  const site = onlyRow(await db.select().from(sites).where(eq(sites.name, settings.name)), "site");
  const stored = new Map(Object.entries(site));
  const agrees = ([key, value]: [string, unknown]): boolean =>
    value === undefined || canonicalJson(value) === canonicalJson(stored.get(key));
  // Secrets are not compared, or this would tell whether a guess is right.
  const hasSameSecrets = Object.keys(sealedSecrets).every((name) => name in site.sealedSecrets);
  if (hasSameSecrets && Object.entries(settings).every(agrees)) return site;
  throw InputError.at(
    "name",
    "another site has this name. Change that one, or choose another name.",
  );
}

/** Replaces the stored sign-in. Throws `InputError` if the state holds nothing of this site. */
export async function storeSignIn({ db, vault }: Store, site: Site, state: SignIn): Promise<Site> {
  const signIn = signInFor(site.origins, state);
  if (signIn.cookies.length + signIn.origins.length === 0)
    throw InputError.at("state", `has no cookie or local storage of ${site.origins.join(", ")}.`);
  const sealedSignIn = vault.seal(JSON.stringify(signIn));
  const rows = await db
    .update(sites)
    .set({ sealedSignIn, signedInAt: new Date(), signInExpiredAt: null })
    .where(eq(sites.id, site.id))
    .returning();
  return onlyRow(rows, `site ${site.id}`);
}

/** The site with its sign-in and secrets in the clear, for a browser. */
export function accessTo(store: Store, site: Site): SiteAccess & SiteRules {
  const { vault } = store;
  const { name, origins, signInUrl, sealedSignIn, forbidden, approval, readOnlyUrls } = site;
  const signIn =
    sealedSignIn === null ? undefined : signInSchema.parse(JSON.parse(vault.open(sealedSignIn)));
  const { basicAuth, credentials, signInScript } = openSecrets(store, site.sealedSecrets);
  return {
    ...{ name, origins, signInUrl, signIn, forbidden, approval, readOnlyUrls },
    certificate: site.certificate,
    basicAuth: basicAuth ?? undefined,
    credentials: credentials ?? undefined,
    signInScript: signInScript ?? undefined,
  };
}

/** What a browser learned of a site. */
export interface Visit {
  blocked: readonly { origin: string; requests: number }[];
  signInExpired: boolean;
  renewedSignIn?: SignIn;
}

/** The site may have been deleted, or its sign-in or secrets changed, since the visit began. */
export async function recordVisit({ db, vault }: Store, site: Site, visit: Visit): Promise<void> {
  if (visit.renewedSignIn && !visit.signInExpired) {
    const sealedSignIn = vault.seal(JSON.stringify(visit.renewedSignIn));
    await db
      .update(sites)
      .set({ sealedSignIn, signedInAt: new Date(), signInExpiredAt: null })
      .where(
        and(
          eq(sites.id, site.id),
          sql`${sites.sealedSignIn} is not distinct from ${site.sealedSignIn}`,
          sql`${sites.sealedSecrets}::jsonb = ${JSON.stringify(site.sealedSecrets)}::jsonb`,
        ),
      );
  }
  if (visit.signInExpired && site.sealedSignIn !== null) {
    await db
      .update(sites)
      .set({ signInExpiredAt: new Date() })
      .where(and(eq(sites.id, site.id), eq(sites.sealedSignIn, site.sealedSignIn)));
  }
  if (visit.blocked.length === 0 || !(await findSite(db, site.id))) return;
  await db
    .insert(blockedOrigins)
    .values(visit.blocked.map((blocked) => ({ ...blocked, siteId: site.id })))
    .onConflictDoUpdate({
      target: [blockedOrigins.siteId, blockedOrigins.origin],
      set: { requests: sql`${blockedOrigins.requests} + excluded.requests`, lastAt: sql`now()` },
    });
}

/** Those that are still not allowed, latest first. */
export function listBlockedOrigins(db: Database, { id, origins }: Site): Promise<BlockedOrigin[]> {
  return db
    .select()
    .from(blockedOrigins)
    .where(and(eq(blockedOrigins.siteId, id), notInArray(blockedOrigins.origin, origins)))
    .orderBy(desc(blockedOrigins.lastAt), blockedOrigins.origin)
    .limit(MOST_BLOCKED_SHOWN);
}
