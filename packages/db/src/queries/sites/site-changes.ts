import { InputError } from "@tandem/core/common";
import {
  accessLost,
  defaultApproval,
  type SiteSecrets,
  type SiteSettings,
  webUrl,
} from "@tandem/core/environments";
import { eq, sql } from "drizzle-orm";
import { notice } from "../../notices.ts";
import { experiments } from "../../schema/experiments.ts";
import { sites } from "../../schema/sites.ts";
import { suiteVersions } from "../../schema/suites.ts";
import type { Database, Store } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { endExperiment } from "../runs/experiments.ts";
import { failTasksOn } from "../tasks/tasks.ts";
import { requireReadableCertificate, sealSecrets } from "./site-secrets.ts";
import type { Site } from "./sites.ts";

/** Hears of each change of a site's settings, and of its deletion. */
export const siteTopic = (id: string): string => `site ${id}`;

/** Between two of its episodes no page of a run is open, and the next would start signed out. */
async function failRunsOn(db: Database, site: Site, error: string): Promise<void> {
  const running = await db
    .select({ id: experiments.id, inputs: experiments.inputs })
    .from(experiments)
    .where(eq(experiments.status, "running"));
  const suites = (await db.select().from(suiteVersions))
    .filter(({ definition }) => [site.name, site.id].includes(definition.site))
    .map(({ id }) => id);
  for (const { id, inputs } of running) {
    if (inputs.suites?.some(([, hash]) => suites.includes(hash)))
      await endExperiment(db, id, { status: "failed", error });
  }
}

/** Workers close the pages: they also watch for rules that have only become stricter. */
async function stopWorkOn(db: Database, before: Site, now: Site | undefined): Promise<void> {
  const cause = accessLost(before, now);
  if (cause) {
    await failTasksOn(db, before.id, cause);
    await failRunsOn(db, before, cause);
  }
  await db.execute(sql`select ${notice(siteTopic(before.id))}`);
}

function updateSite(
  database: Database,
  id: string,
  changesTo: (site: Site) => Partial<Site>,
): Promise<Site> {
  return database.transaction(async (db) => {
    const isIt = eq(sites.id, id);
    const before = onlyRow(await db.select().from(sites).where(isIt).for("update"), `site ${id}`);
    const changes = { ...changesTo(before), id };
    const now = onlyRow(await db.update(sites).set(changes).where(isIt).returning(), `site ${id}`);
    await stopWorkOn(db, before, now);
    return now;
  });
}

function signInOrigin({
  signInUrl,
  origins,
}: Pick<Site, "signInUrl" | "origins">): string | undefined {
  return webUrl(signInUrl ?? origins[0] ?? "")?.origin;
}

/** What is left out stays, except that a change of `disposable` brings its default `approval`. */
export function changeSite(
  store: Store,
  id: string,
  given: Partial<Omit<SiteSettings, "name">> & SiteSecrets,
): Promise<Site> {
  const { basicAuth, credentials, signInScript, ...changes } = given;
  requireReadableCertificate(changes.certificate);
  return updateSite(store.db, id, (site) => {
    // Either change could be made in order to read them.
    const { signInUrl = site.signInUrl, origins = site.origins } = changes;
    const goElsewhere = signInScript || signInOrigin({ signInUrl, origins }) !== signInOrigin(site);
    if (goElsewhere && site.sealedSecrets.credentials && credentials === undefined)
      throw InputError.at(
        "credentials",
        "must be given again with a new script, or a sign-in page on another origin.",
      );
    const sealedSecrets = sealSecrets(
      store,
      { basicAuth, credentials, signInScript },
      site.sealedSecrets,
    );
    const { disposable = site.disposable } = changes;
    const implied = disposable === site.disposable ? site.approval : defaultApproval(disposable);
    return { ...changes, sealedSecrets, approval: changes.approval ?? implied };
  });
}

export function forgetSignIn(db: Database, id: string): Promise<Site> {
  const signedOut = { sealedSignIn: null, signedInAt: null, signInExpiredAt: null };
  return updateSite(db, id, () => signedOut);
}

export function deleteSite(database: Database, id: string): Promise<void> {
  return database.transaction(async (db) => {
    const [site] = await db.delete(sites).where(eq(sites.id, id)).returning();
    if (site) await stopWorkOn(db, site, undefined);
  });
}
