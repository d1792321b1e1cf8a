import { InputError } from "@tandem/core/common";
import { isForbiddenUrl, isOnSite, mergeForbidden, webUrl } from "@tandem/core/environments";
import type { TaskRequest } from "@tandem/core/serving";
import type { Database } from "../../store.ts";
import { findSite, listSites, resolveSite, type Site } from "../sites/sites.ts";
import { listOwnSuites } from "../sites/suites.ts";

async function withSuitesLists(db: Database, site: Site): Promise<Site> {
  const lists = (await listOwnSuites(db)).flatMap(({ definition }) =>
    [site.name, site.id].includes(definition.site) ? definition.forbidden : [],
  );
  return { ...site, forbidden: mergeForbidden([site.forbidden, ...lists]) };
}

/** The site as it binds a task: it also forbids what its suites do, and holds writes if the task asks. */
export async function findSiteForTask(
  db: Database,
  { siteId, approval }: Pick<Site, "approval"> & { siteId: string },
): Promise<Site | undefined> {
  const site = await findSite(db, siteId);
  return site && withSuitesLists(db, approval === "writes" ? { ...site, approval } : site);
}

async function chooseSite(db: Database, { url, site: name }: TaskRequest): Promise<Site> {
  const origin = webUrl(url)?.origin;
  if (name !== undefined) {
    const site = await resolveSite(db, name);
    if (isOnSite(url, site.origins)) return site;
    throw InputError.at(
      "url",
      `is not on the site "${site.name}", whose origins are ${site.origins.join(", ")}.`,
    );
  }
  const allowing = (await listSites(db)).filter(({ origins }) => isOnSite(url, origins));
  const [site, another] = allowing;
  if (!site) {
    throw InputError.at("url", `no site allows ${origin}. An admin can add one on the Sites page.`);
  }
  if (!another) return site;
  const names = allowing.map((each) => `"${each.name}"`).join(", ");
  throw InputError.at(
    "site",
    `several sites allow ${origin}, each with its own sign-in and rules. Name one of ${names}.`,
  );
}

/** Throws `InputError` if no one site is meant, or if that site does not allow the order. */
export async function siteOfOrder(db: Database, order: TaskRequest): Promise<Site> {
  const site = await withSuitesLists(db, await chooseSite(db, order));
  if (order.approval === "none" && site.approval === "writes") {
    throw InputError.at(
      "approval",
      `the site "${site.name}" holds writes for approval, and only an admin can change that, on the site.`,
    );
  }
  if (isForbiddenUrl(site.forbidden, order.url))
    throw InputError.at("url", `is forbidden by the site "${site.name}" or one of its suites.`);
  return site;
}
