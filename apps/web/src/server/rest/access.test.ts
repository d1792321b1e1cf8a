import { randomUUID } from "node:crypto";
import { announceWorker, idempotencyKeys, tokens, users } from "@tandem/db";
import { expect, test } from "vitest";
import { appRouter } from "../api/root.ts";
import { handleTrpc } from "../api/trpc-handler.ts";
import { ORIGIN, openTestApi } from "../testing/test-api.ts";
import { routes } from "./routes.ts";

const api = await openTestApi();
const nameOf = ({ method, path }: { method: string; path: string }): string => `${method} ${path}`;

/** The routes that answer these headers with any other status. */
async function routesNotAnswering(status: number, headers: HeadersInit): Promise<string[]> {
  const others = [];
  for (const route of routes) {
    const path = route.path.replace(/\{\w+\}/g, randomUUID());
    const response = await api.send(path, { method: route.method, headers });
    if (response.status !== status) others.push(nameOf(route));
  }
  return others;
}

test.each<Record<string, string>>([
  {},
  { authorization: "Bearer tandem_wrong" },
  { cookie: "a=b" },
])("with %j, only health and the OpenAPI document are open", async (headers) => {
  expect(await routesNotAnswering(401, headers)).toEqual(["GET /health", "GET /openapi.json"]);
});

test("without a token, tRPC answers only health", async () => {
  const open = [];
  for (const path of Object.keys(appRouter._def.procedures)) {
    const statuses = [];
    for (const method of ["GET", "POST"]) {
      const headers = { "content-type": "application/json" };
      const request = new Request(`${ORIGIN}/api/trpc/${path}`, { method, headers });
      statuses.push((await handleTrpc(api, request)).status);
    }
    if (statuses.sort().join() !== "401,405") open.push(path);
  }
  expect(open).toEqual(["health.check"]);
});

test("a viewer may not start, stop or send anything, and a member may do all", async () => {
  const allowed = await routesNotAnswering(403, await api.tokenOf("viewer"));
  expect(routes.map(nameOf).filter((name) => !allowed.includes(name))).toEqual([
    "POST /experiments",
    "POST /experiments/{id}/cancel",
    "POST /experiments/{id}/resume",
    "GET /uploads/{id}",
    "DELETE /uploads/{id}",
    "POST /imports",
    "POST /submissions",
    "POST /results/{id}/rescore",
    "POST /rules",
    "PUT /rules/{id}",
    "DELETE /rules/{id}",
    "POST /reviews/{id}/settle",
    "POST /reviews/{id}/unsettle",
    "PUT /uploads/{id}",
  ]);
  expect(await routesNotAnswering(403, await api.tokenOf("member"))).toEqual(routes.map(nameOf));
});

test("the OpenAPI document lists every route, and its references resolve", async () => {
  const document = await api.get("/openapi.json");
  const documented = Object.keys(document.paths).flatMap((path) =>
    Object.keys(document.paths[path]).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(documented.sort()).toEqual(routes.map(nameOf).sort());
  const referenced = JSON.stringify(document).match(/(?<=#\/components\/schemas\/)[^"]+/g);
  expect(new Set(referenced)).toEqual(new Set(Object.keys(document.components.schemas)));
});

test("health is 503 until a worker runs", async () => {
  expect((await api.send("/health")).status).toBe(503);
  await announceWorker(api.store.db, { id: "worker", host: "here", runners: 1 });
  expect((await api.send("/health")).status).toBe(200);
});

test("a session works from the lab's own pages only, and ends with its account", async () => {
  const { session } = await api.addMember("member");
  const statusFrom = async (origin: string): Promise<number> =>
    (await api.send("/experiments", { headers: { ...session, origin } })).status;
  expect(await statusFrom(ORIGIN)).toBe(200);
  expect(await statusFrom("http://127.0.0.1:3001")).toBe(401);
  await api.store.db.delete(users);
  expect(await statusFrom(ORIGIN)).toBe(401);
});

test("a member's token has their role, is theirs alone, and stops when revoked", async () => {
  const [owner, other] = [await api.addMember("viewer"), await api.addMember("member")];
  const body = JSON.stringify({ name: "notebook" });
  const created = await api.send("/tokens", { method: "POST", body, headers: owner.session });
  const { id, secret } = await created.json();
  const headers = { authorization: `Bearer ${secret}` };
  const listed = await (await api.send("/tokens", { headers })).json();
  expect(listed.items).toMatchObject([{ id, name: "notebook", role: "viewer" }]);

  const revokeAs = async (session: HeadersInit): Promise<number> =>
    (await api.send(`/tokens/${id}`, { method: "DELETE", headers: session })).status;
  expect(await revokeAs(other.session)).toBe(404);
  expect(await revokeAs(owner.session)).toBe(200);
  expect((await api.send("/tokens", { headers })).status).toBe(401);
});

test("a token's secret is not readable in the database, even when kept for a repeat", async () => {
  const create = async (): Promise<{ secret: string }> =>
    (await api.post("/tokens", { name: "retried" }, { "idempotency-key": "token" })).json();
  const { secret } = await create();
  expect(await create()).toMatchObject({ secret });
  const { db } = api.store;
  const stored = [await db.select().from(tokens), await db.select().from(idempotencyKeys)];
  expect(JSON.stringify(stored)).not.toContain(secret);
});
