import { randomUUID } from "node:crypto";
import { createToken, type MemberRole, type User, users } from "@tandem/db";
import { createTestStore } from "@tandem/db/testing";
import { encode } from "next-auth/jwt";
import { afterAll } from "vitest";
import { sessionCookieName } from "../auth/caller.ts";
import { handleRest } from "../rest/handler.ts";
import type { Services } from "../services.ts";

export const ORIGIN = "http://127.0.0.1:3000";

type HeaderValues = Record<string, string>;

export interface TestApi extends Services {
  /** As an admin, unless the request has headers of its own. */
  send(path: string, request?: RequestInit): Promise<Response>;
  get(path: string): Promise<ReturnType<typeof JSON.parse>>;
  post(path: string, body?: unknown, headers?: HeaderValues): Promise<Response>;
  tokenOf(role: MemberRole): Promise<HeaderValues>;
  addMember(role: MemberRole): Promise<{ user: User; session: HeaderValues }>;
}

/** The REST handler on a database of its own, which lasts until the test file ends. */
export async function openTestApi(): Promise<TestApi> {
  const store = await createTestStore();
  afterAll(() => store.close());
  const environment = {
    DATABASE_URL: store.databaseUrl,
    TANDEM_HOME: store.home,
    AUTH_SECRET: randomUUID(),
    TANDEM_PUBLIC_URL: undefined,
  };

  async function tokenOf(role: MemberRole): Promise<HeaderValues> {
    const scope = ({ admin: "full", member: "write", viewer: "read" } as const)[role];
    const { secret } = await createToken(store.db, { name: `${role}'s script`, scope });
    return { authorization: `Bearer ${secret}` };
  }
  const admin = await tokenOf("admin");
  const send: TestApi["send"] = (path, request) =>
    handleRest(
      { store, environment },
      new Request(`${ORIGIN}/api/v1${path}`, { headers: admin, ...request }),
    );

  return {
    store,
    environment,
    send,
    tokenOf,
    get: async (path) => (await send(path)).json(),
    post: (path, body, headers) =>
      send(path, { method: "POST", body: JSON.stringify(body), headers: { ...admin, ...headers } }),
    async addMember(role) {
      const id = randomUUID();
      const user = {
        id,
        name: role,
        email: `${id}@example.com`,
        passwordHash: null,
        sessionEpoch: 0,
        role,
        createdAt: new Date(),
      };
      await store.db.insert(users).values(user);
      const name = sessionCookieName(environment);
      const value = await encode({
        token: { sub: id, epoch: user.sessionEpoch },
        secret: environment.AUTH_SECRET,
        salt: name,
      });
      return { user, session: { cookie: `${name}=${value}`, host: new URL(ORIGIN).host } };
    },
  };
}
