import { InputError, unknownValue } from "@tandem/core/common";
import {
  type SignIn,
  type SiteAccess,
  type SiteSettings,
  signInFor,
  signInSchema,
  webUrl,
} from "@tandem/core/sites";
import { and, desc, eq, notInArray, sql } from "drizzle-orm";
import { canonicalJson } from "../hash.ts";
import { blockedOrigins, sites } from "../schema/sites.ts";
import type { Database, Store } from "../store.ts";
import { onlyRow } from "./only-row.ts";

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

/**
 * The newest site whose first origin is the URL's, or else the newest that lists it at all.
 * Throws `InputError`, under `url`, if there is none.
 */
export async function siteOfUrl(db: Database, url: string): Promise<Site> {
  const origin = webUrl(url)?.origin;
  if (!origin) throw InputError.at("url", "must be a URL that starts with http:// or https://");
  const all = await listSites(db);
  const site =
    all.findLast(({ origins }) => origins[0] === origin) ??
    all.findLast(({ origins }) => origins.includes(origin));
  if (site) return site;
  throw InputError.at(
    "url",
    `no site allows ${origin}. An admin can add one, on the Sites page or with POST /sites.`,
  );
}

/** Adding the same site again changes nothing. Throws `InputError` if another has its name. */
export async function addSite(db: Database, settings: SiteSettings): Promise<Site> {
  await db.insert(sites).values(settings).onConflictDoNothing();
  const site = onlyRow(await db.select().from(sites).where(eq(sites.name, settings.name)), "site");
  const { name, origins, disposable, signInUrl } = site;
  if (canonicalJson({ name, origins, disposable, signInUrl }) === canonicalJson(settings))
    return site;
  throw InputError.at("name", `another site has this name. PATCH /sites/${site.id} changes it.`);
}

export async function changeSite(
  db: Database,
  id: string,
  changes: Partial<Omit<Site, "id">>,
): Promise<Site> {
  const changed = await db
    .update(sites)
    .set({ ...changes, id })
    .where(eq(sites.id, id))
    .returning();
  return onlyRow(changed, `site ${id}`);
}

export async function deleteSite(db: Database, id: string): Promise<void> {
  await db.delete(sites).where(eq(sites.id, id));
}

/** Replaces the stored sign-in. Throws `InputError` if the state holds nothing of this site. */
export function storeSignIn({ db, vault }: Store, site: Site, state: SignIn): Promise<Site> {
  const signIn = signInFor(site.origins, state);
  if (signIn.cookies.length + signIn.origins.length === 0)
    throw InputError.at("state", `has no cookie or local storage of ${site.origins.join(", ")}.`);
  return changeSite(db, site.id, {
    sealedSignIn: vault.seal(JSON.stringify(signIn)),
    signedInAt: new Date(),
    signInExpiredAt: null,
  });
}

export function forgetSignIn(db: Database, id: string): Promise<Site> {
  return changeSite(db, id, { sealedSignIn: null, signedInAt: null, signInExpiredAt: null });
}

/** The site with its sign-in in the clear, for a browser. */
export function accessTo({ vault }: Store, site: Site): SiteAccess {
  const { name, origins, signInUrl, sealedSignIn } = site;
  const signIn =
    sealedSignIn === null ? undefined : signInSchema.parse(JSON.parse(vault.open(sealedSignIn)));
  return { name, origins, signInUrl, signIn };
}

/** What a browser learned of a site. */
export interface Visit {
  blocked: readonly { origin: string; requests: number }[];
  signInExpired: boolean;
}

/** The site may have been deleted, or its sign-in renewed, since the visit began. */
export async function recordVisit(db: Database, site: Site, visit: Visit): Promise<void> {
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
