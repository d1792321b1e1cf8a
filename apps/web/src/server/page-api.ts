import { TRPCError } from "@trpc/server";
import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { type Api, appRouter } from "./api/root.ts";
import { type Caller, identify } from "./auth/caller.ts";
import { ADDRESS_HEADER } from "./auth/return-address.ts";
import { services } from "./services.ts";

export const currentCaller = cache(async (): Promise<Caller | undefined> => {
  // Headers first: asking for them tells Next not to render the page at build time.
  const requestHeaders = await headers();
  return identify(services(), requestHeaders);
});

/** The API, as the signed-in member. Pages read the lab only through this. */
export async function pageApi(): Promise<{ api: Api; caller: Caller }> {
  const caller = await currentCaller();
  if (!caller) {
    const address = (await headers()).get(ADDRESS_HEADER) ?? "";
    redirect(`/sign-in?next=${encodeURIComponent(address)}`);
  }
  return { api: appRouter.createCaller({ store: services().store, caller }), caller };
}

/** Shows "not found" for an address with an unknown id, or a malformed id or cursor. */
export async function found<Answer>(request: Promise<Answer>): Promise<Answer> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof TRPCError && ["NOT_FOUND", "BAD_REQUEST"].includes(error.code)) notFound();
    throw error;
  }
}
