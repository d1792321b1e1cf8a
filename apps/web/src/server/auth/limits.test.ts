import { range } from "@tandem/core/common";
import { NextRequest } from "next/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { proxy } from "../../proxy.ts";
import { handleTrpc } from "../api/trpc-handler.ts";
import { readEnvironment } from "../environment.ts";
import { handleRest } from "../rest/handler.ts";
import { listen } from "../testing/listen.ts";
import { ORIGIN, openTestApi } from "../testing/test-api.ts";
import { Visitor } from "../testing/visitor.ts";
import { clientAddress, noteClient } from "./forwarding.ts";
import { limitGuesses, limitRequests } from "./limits.ts";

const api = await openTestApi();
const labWith = (variables) => ({
  store: api.store,
  environment: readEnvironment({ ...api.environment, ...variables }),
});
const from = (address) => ({ "x-tandem-client": address });

test("each token and each address has its own allowance, over REST and tRPC together", async () => {
  const lab = labWith({ TANDEM_API_LIMIT: "2", TANDEM_ANONYMOUS_LIMIT: "1" });
  const rest = (headers, path = "me") =>
    handleRest(lab, new Request(`${ORIGIN}/api/v1/${path}`, { headers }));
  const trpc = (headers) =>
    handleTrpc(lab, new Request(`${ORIGIN}/api/trpc/members.me`, { headers }));
  const [busy, quiet] = [await api.tokenOf("member"), await api.tokenOf("member")];

  expect([(await rest(busy)).status, (await trpc(busy)).status]).toEqual([200, 200]);
  expect((await rest(from("192.0.2.1"))).status).toBe(401);
  for (const refused of [await rest(busy), await trpc(busy), await rest(from("192.0.2.1"))]) {
    expect(refused.status).toBe(429);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect(await refused.text()).toContain("requests a minute");
  }
  expect((await rest({ ...quiet, ...from("192.0.2.1") })).status).toBe(200);
  expect((await rest(from("192.0.2.2"))).status).toBe(401);
  expect((await rest(from("192.0.2.1"), "health")).status).not.toBe(429);
});

test("pages count against their member, or without one against the address", async () => {
  const limits = { TANDEM_API_LIMIT: "2", TANDEM_ANONYMOUS_LIMIT: "1" };
  for (const variable of Object.entries({ ...api.environment, ...limits })) vi.stubEnv(...variable);
  onTestFinished(() => vi.unstubAllEnvs());
  const [busy, quiet] = [await api.addMember("member"), await api.addMember("member")];
  const statuses = [];
  for (const headers of [{}, {}, busy.session, busy.session, busy.session, quiet.session])
    statuses.push((await proxy(new NextRequest(`${ORIGIN}/experiments`, { headers }))).status);
  expect(statuses).toEqual([200, 429, 200, 200, 429, 200]);
});

test("by default a client may make 500 calls a second for a minute, and 0 lifts a limit", async () => {
  const { environment } = labWith({ TANDEM_ANONYMOUS_LIMIT: "0" });
  const headers = new Headers();
  const call = (caller) => limitRequests(environment, caller, headers);
  await expect(Promise.all(range(30_000).map(() => call({ id: "a" })))).resolves.toBeDefined();
  await expect(Promise.all(range(1000).map(() => call(undefined)))).resolves.toBeDefined();
});

test("wrong passwords sent at once are cut off at the limit", async () => {
  const visitor = new Visitor(labWith({ TANDEM_SIGN_IN_LIMIT: "1" }));
  const guess = { email: "someone@example.com", password: "a guess" };
  const answers = await Promise.all(range(3).map(() => visitor.submit("sign-in", guess)));
  expect(answers.map(({ status }) => status).sort()).toEqual([401, 429, 429]);
  expect(answers.filter(({ headers }) => headers.has("retry-after"))).toHaveLength(2);
});

test("only wrong passwords count, by account and by address", async () => {
  const { environment } = labWith({ TANDEM_SIGN_IN_LIMIT: "1" });
  const attempt = (address, email, right = false) =>
    limitGuesses(environment, new Headers(from(address)), email, async () => right).catch(
      () => "limited",
    );
  for (const _ of range(20)) await attempt("192.0.2.1", "a");
  for (const _ of range(20)) expect(await attempt("192.0.2.2", "a", true)).toBe(true);

  for (const index of range(10)) await attempt("192.0.2.3", `account ${index}`);
  expect(await attempt("192.0.2.3", "another")).toBe("limited");
  for (const index of range(10)) await attempt(`198.51.100.${index}`, "b");
  expect(await attempt("198.51.100.99", "B")).toBe("limited");
});

test.each([
  [undefined, "127.0.0.1"],
  ["10.0.0.0/8", "127.0.0.1"],
  ["loopback", "10.0.0.5"],
  ["loopback, 10.0.0.0/8", "192.0.2.7"],
])("with the trusted proxies %s, the client is %s", async (trusted, client) => {
  const { environment } = labWith({ TANDEM_TRUSTED_PROXIES: trusted });
  const server = await listen((request, response) => {
    noteClient(environment, request);
    response.end(clientAddress(new Headers(request.headers)));
  });
  onTestFinished(server.close);
  const headers = { "x-forwarded-for": "192.0.2.99, 192.0.2.7, 10.0.0.5", ...from("192.0.2.98") };
  expect(await (await fetch(server.url, { headers })).text()).toBe(client);
});

test("the addresses of one IPv6 network count as one client", () => {
  const client = (address) => clientAddress(new Headers(from(address)));
  expect(client("2001:db8::1")).toBe(client("2001:db8:0:0:a:b:c:d"));
  expect(client("2001:db8::1")).not.toBe(client("2001:db8:0:1::1"));
  expect(client("::ffff:192.0.2.1")).toBe("192.0.2.1");
});

test.each([
  [{ TANDEM_API_LIMIT: "many" }, "TANDEM_API_LIMIT"],
  [{ TANDEM_TRUSTED_PROXIES: "true" }, "TANDEM_TRUSTED_PROXIES"],
  [{ TANDEM_GITHUB_ID: "id" }, "Set TANDEM_GITHUB_SECRET"],
])("%j is refused by name", (variables, cause) => {
  expect(() => labWith(variables)).toThrow(cause);
});
