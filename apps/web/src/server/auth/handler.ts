import { TRPCError } from "@trpc/server";
import { parseBody, readBody } from "../api/body.ts";
import { errorResponse, notFound } from "../api/errors.ts";
import type { Services } from "../services.ts";
import { limitRequests } from "./limits.ts";
import { comesFromAnotherSite } from "./origin.ts";
import { AUTH_ROOT, disconnect, leaveForProvider, returnFromProvider } from "./outside.ts";
import { changePassword, join, reset, signIn } from "./password-forms.ts";
import type { AccountCall } from "./session.ts";

/** Each answers `{address}`: where the browser goes next. No token can use them. */
export const accountForms = {
  "sign-in": signIn,
  join,
  reset,
  password: changePassword,
  outside: leaveForProvider,
  disconnect,
} satisfies Record<string, (call: AccountCall, form: object) => Promise<Response>>;
export type AccountFormName = keyof typeof accountForms;

/** Answers every request under /api/auth. */
export async function handleAuth(services: Services, request: Request): Promise<Response> {
  try {
    const { environment } = services;
    const { method, headers } = request;
    const call = { ...services, request };
    await limitRequests(environment, undefined, headers);

    const path = new URL(request.url).pathname.slice(AUTH_ROOT.length);
    const provider = path.match(/^\/callback\/(\w+)$/)?.[1];
    if (method === "GET" && provider) return await returnFromProvider(call, provider);
    const [, answer] = Object.entries(accountForms).find(([name]) => path === `/${name}`) ?? [];
    if (method !== "POST" || !answer) throw notFound(`route ${method} ${AUTH_ROOT}${path}`);
    if (comesFromAnotherSite(environment, headers)) {
      const advice = "If that is this lab's address, set TANDEM_PUBLIC_URL to it.";
      const message = `The form was sent from ${headers.get("origin")}. ${advice}`;
      throw new TRPCError({ code: "FORBIDDEN", message });
    }
    return await answer(call, parseBody(await readBody(request)));
  } catch (error) {
    return errorResponse(error);
  }
}
