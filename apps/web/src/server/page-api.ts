import type { Page, PageRequest } from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { type PageProperties, type Query, queryOf } from "#ui/address.ts";
import { apiFor } from "./api/caller-api.ts";
import type { Api } from "./api/root.ts";
import { MOST_ITEMS } from "./api/schemas.ts";
import { type Caller, identify } from "./auth/caller.ts";
import { labOrigin } from "./auth/origin.ts";
import { ADDRESS_HEADER } from "./auth/return-address.ts";
import { services } from "./services.ts";

export const currentCaller = cache(async (): Promise<Caller | undefined> => {
  // Headers first: asking for them tells Next not to render the page at build time.
  const requestHeaders = await headers();
  return identify(services(), requestHeaders);
});

/** What links to the lab start with. */
export async function pageOrigin(): Promise<string> {
  const requestHeaders = await headers();
  return labOrigin(services().environment, requestHeaders);
}

/** The API, as the signed-in member. Pages read the lab only through this. */
export async function pageApi(): Promise<{ api: Api; caller: Caller }> {
  const caller = await currentCaller();
  if (!caller) {
    const address = (await headers()).get(ADDRESS_HEADER) ?? "";
    redirect(`/sign-in?next=${encodeURIComponent(address)}`);
  }
  return { api: apiFor(services(), caller, await headers()), caller };
}

/** What a page starts from: the API, the parts of its path by name, and its query. */
export async function openPage<Parameters>(
  page: PageProperties<Parameters>,
): Promise<Parameters & { api: Api; caller: Caller; query: Query }> {
  return { ...(await page.params), ...(await pageApi()), query: await queryOf(page) };
}

/** Shows "not found" for an unknown id, a malformed id or cursor, or what the role may not see. */
export async function found<Answer>(request: Promise<Answer>): Promise<Answer> {
  try {
    return await request;
  } catch (error) {
    if (isRefusal(error)) notFound();
    throw error;
  }
}

/** Every item of a list, however many pages it takes. */
export async function allOf<Item>(
  list: (request: PageRequest) => Promise<Page<Item>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await list({ cursor, limit: MOST_ITEMS });
    items.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}

/** For a request whose refusal the reader should see. */
export async function orRefusal<Answer>(
  request: Promise<Answer>,
): Promise<Answer | { refusal: string }> {
  try {
    return await request;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { refusal: error.message };
  }
}

function isRefusal(error: unknown): error is TRPCError {
  return (
    error instanceof TRPCError && ["NOT_FOUND", "BAD_REQUEST", "FORBIDDEN"].includes(error.code)
  );
}
