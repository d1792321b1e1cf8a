import { messageOf, sum } from "@tandem/core/common";
import { siteAddress } from "#features/sites/view.ts";
import type { Api } from "#server/api/root.ts";
import type { Caller } from "#server/auth/caller.ts";
import { may } from "#server/auth/rights.ts";
import { allOf } from "#server/page-api.ts";
import { nameOrId } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { counted } from "#ui/format.ts";
import type { HomeItem } from "./home-list.tsx";

const MOST_TASKS = 8;
const MOST_FAILURES = 3;
const WEEK_MS = 7 * 24 * 3_600_000;

async function workers(api: Api): Promise<HomeItem[]> {
  const trouble = await api.health.check().then(() => null, messageOf);
  if (trouble === null) return [];
  const aside = <Badge tone="bad">Stopped</Badge>;
  return [{ href: "/workers", title: "Nothing can run", detail: trouble, aside }];
}

async function heldWrites(api: Api): Promise<HomeItem[]> {
  const { items } = await api.tasks.list({ status: "waiting", limit: MOST_TASKS });
  return items.map(({ id, instruction, agent, site }) => ({
    href: `/playground/${id}`,
    title: instruction,
    detail: `${agent} wants to change data on ${site ?? "its site"}`,
    aside: <Badge tone="warn">Approve or decline</Badge>,
  }));
}

/** The member's own, of the last week. Archiving or resuming one takes it off. */
async function failures(api: Api, { name }: Caller): Promise<HomeItem[]> {
  const { items } = await api.experiments.list({ status: "failed", search: name, limit: 20 });
  return items
    .filter(({ submittedBy }) => submittedBy === name)
    .filter(({ finishedAt }) => Date.now() - (finishedAt?.getTime() ?? 0) < WEEK_MS)
    .slice(0, MOST_FAILURES)
    .map((run) => ({
      href: `/experiments/${run.id}`,
      title: run.name,
      detail: run.error,
      aside: <Badge tone="warn">Resume or archive</Badge>,
    }));
}

async function expiredSignIns(api: Api): Promise<HomeItem[]> {
  const sites = await allOf(api.sites.list);
  return sites
    .filter(({ signInExpiredAt }) => signInExpiredAt)
    .map((site) => ({
      href: siteAddress(nameOrId(site)),
      title: site.name,
      detail: "Its sign-in has expired",
      aside: <Badge tone="warn">Sign in</Badge>,
    }));
}

async function openCases(api: Api): Promise<HomeItem[]> {
  const count = sum((await allOf(api.reviews.counts)).map(({ open }) => open));
  if (count === 0) return [];
  const detail = "A critic and a judge disagree on whether an action is right";
  return [
    { href: "/reviews", title: counted(count, "open case"), detail, aside: <Badge>Review</Badge> },
  ];
}

/** What does not go on until this member does something, the most urgent first. */
export async function waitingFor(api: Api, caller: Caller): Promise<HomeItem[]> {
  const lists = await Promise.all([
    workers(api),
    may(caller.role, "use agents") ? heldWrites(api) : [],
    may(caller.role, "manage sites") ? expiredSignIns(api) : [],
    may(caller.role, "run experiments") ? failures(api, caller) : [],
    may(caller.role, "settle cases") ? openCases(api) : [],
  ]);
  return lists.flat();
}
