import { Auth, skipCSRFCheck } from "@auth/core";
import { InputError, nameSchema, unknownValue } from "@tandem/core/common";
import {
  acceptInvitation,
  connectIdentity,
  disconnectIssuer,
  findUserByIdentity,
  type Identity,
  listIssuers,
  type User,
} from "@tandem/db";
import { TRPCError } from "@trpc/server";
import { NextResponse } from "next/server";
import { z } from "zod";
import { conflict, parseInput } from "../api/errors.ts";
import type { Notice } from "./notices.ts";
import { labOrigin } from "./origin.ts";
import { emailSchema, signedInUser } from "./password-forms.ts";
import { type OutsideProvider, outsideProviders } from "./providers.ts";
import { returnAddress } from "./return-address.ts";
import { type AccountCall, seal, sessionUser, startSession, unseal } from "./session.ts";

export const AUTH_ROOT = "/api/auth";

/** Why someone left for the provider. */
const detourSchema = z.discriminatedUnion("purpose", [
  z.object({ purpose: z.literal("sign in"), next: z.string().max(2000).optional() }),
  z.object({ purpose: z.literal("join"), secret: z.string().regex(/^\w{1,100}$/) }),
  z.object({ purpose: z.literal("connect") }),
]);

interface Visitor {
  identity: Identity;
  name?: string | null;
  email?: string | null;
}

function providerIn({ environment }: AccountCall, form: object): OutsideProvider {
  const { provider: id } = parseInput(z.object({ provider: z.string() }), form);
  const providers = outsideProviders(environment);
  const provider = providers.find((each) => each.id === id);
  if (provider) return provider;
  const known = providers.map((each) => each.id);
  throw InputError.at("provider", unknownValue("provider", id, known));
}

/** Has Auth.js speak OAuth. It only says who came back: whether they get in is decided here. */
async function exchange(
  { environment, request }: AccountCall,
  { id, issuer, settings }: OutsideProvider,
  step: "signin" | "callback",
): Promise<{ response: Response; visitor?: Visitor }> {
  const origin = labOrigin(environment, request.headers);
  const address = `${origin}${AUTH_ROOT}/${step}/${id}${new URL(request.url).search}`;
  const headers = { cookie: request.headers.get("cookie") ?? "" };
  let visitor: Visitor | undefined;
  const response = await Auth(new Request(address, { method: request.method, headers }), {
    basePath: AUTH_ROOT,
    secret: environment.AUTH_SECRET,
    trustHost: true,
    // The handler has checked the request's origin.
    skipCSRFCheck,
    providers: [settings],
    callbacks: {
      signIn({ user: { name, email }, account }): string {
        if (account) {
          visitor = { identity: { issuer, subject: account.providerAccountId }, name, email };
        }
        // Given an address, Auth.js starts no session of its own.
        return "/";
      },
    },
  });
  return { response, visitor };
}

function cookiesOf(response: Response): Headers {
  return new Headers(response.headers.getSetCookie().map((cookie) => ["Set-Cookie", cookie]));
}

/** Tells the form the provider's address to go to. */
export async function leaveForProvider(call: AccountCall, form: object): Promise<Response> {
  const provider = providerIn(call, form);
  const detour = parseInput(detourSchema, form);
  const { response } = await exchange(call, provider, "signin");
  const address = response.headers.get("location");
  // Auth.js reports a failure by leading to an error page of its own.
  if (!address || new URL(address).pathname.startsWith(AUTH_ROOT)) {
    const message = `The lab could not reach ${provider.name}. Its log has the cause.`;
    throw new TRPCError({ code: "BAD_GATEWAY", message });
  }
  const answer = NextResponse.json({ address }, { headers: cookiesOf(response) });
  return seal(call, answer, "detour", detour);
}

export async function returnFromProvider(call: AccountCall, id: string): Promise<Response> {
  const provider = providerIn(call, { provider: id });
  const { environment, request, store } = call;
  const detour = detourSchema.safeParse(await unseal(environment, request.headers, "detour")).data;
  const { response, visitor } = await exchange(call, provider, "callback");
  const go = (path: string): NextResponse =>
    NextResponse.redirect(labOrigin(environment, request.headers) + path, {
      status: 303,
      headers: cookiesOf(response),
    });

  if (detour?.purpose === "connect") {
    return go(`/account?notice=${visitor ? await connect(call, visitor.identity) : "failed"}`);
  }
  const page = detour?.purpose === "join" ? `/join/${detour.secret}` : "/sign-in";
  if (!detour || !visitor) return go(`${page}?notice=failed`);
  // Never by email address: a provider may let its users claim any.
  const outcome =
    (await findUserByIdentity(store.db, visitor.identity)) ??
    (detour.purpose === "join" ? await enrol(call, detour.secret, visitor) : "uninvited");
  if (typeof outcome === "string") return go(`${page}?notice=${outcome}`);
  const next = returnAddress(detour.purpose === "sign in" ? detour.next : undefined);
  return startSession(call, go(next), outcome);
}

async function enrol(call: AccountCall, secret: string, visitor: Visitor): Promise<User | Notice> {
  const email = emailSchema.safeParse(visitor.email).data;
  if (!email) return "nameless";
  const name = nameSchema.safeParse(visitor.name).data ?? email;
  try {
    const account = { name, email, identity: visitor.identity };
    return (await acceptInvitation(call.store.db, secret, account)) ?? "spent";
  } catch (error) {
    if (error instanceof InputError) return "exists";
    throw error;
  }
}

async function connect(call: AccountCall, identity: Identity): Promise<Notice> {
  const user = await sessionUser(call, call.request.headers);
  if (!user) return "failed";
  const holder = await findUserByIdentity(call.store.db, identity);
  if (holder) return holder.id === user.id ? "connected" : "taken";
  await connectIdentity(call.store.db, user.id, identity);
  return "connected";
}

export async function disconnect(call: AccountCall, form: object): Promise<Response> {
  const { id, passwordHash } = await signedInUser(call);
  const { issuer } = providerIn(call, form);
  const connected = await listIssuers(call.store.db, id);
  const hasOther = outsideProviders(call.environment).some(
    (other) => other.issuer !== issuer && connected.includes(other.issuer),
  );
  if (!passwordHash && !hasOther) {
    throw conflict("This is your only way to sign in. Set a password first.");
  }
  await disconnectIssuer(call.store.db, id, issuer);
  return Response.json({ address: "/account" });
}
