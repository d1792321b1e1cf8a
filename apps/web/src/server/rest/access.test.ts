import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { announceWorker, createToken, deleteToken, removeMember } from "@tandem/db";
import { afterAll, expect, test } from "vitest";
import { topicsOf } from "../../features/reference/topics.ts";
import { appRouter } from "../api/root.ts";
import { handleTrpc } from "../api/trpc-handler.ts";
import { accountForms } from "../auth/handler.ts";
import { fillPath, furnish } from "../testing/furnish.ts";
import { listen } from "../testing/listen.ts";
import { ORIGIN, openTestApi } from "../testing/test-api.ts";
import { Visitor } from "../testing/visitor.ts";
import { handleRest } from "./handler.ts";
import { routes } from "./routes.ts";

/** Whom each route is for. It is written out, so that it shares nothing with the table of rights. */
const audiences = {
  anyone: `
    GET /health, GET /openapi.json, GET /shared/{secret}, GET /shared/{secret}/csv`,
  readers: `
    GET /me, GET /recipes, GET /presets, GET /queue, GET /run-tags, GET /names
    GET /experiments, GET /experiments/{id}, GET /experiments/{id}/events
    GET /experiments/{id}/pins, GET /experiments/{id}/outline, GET /experiments/{id}/live
    GET /experiments/{id}/episodes/{episode}/next, GET /run-facets, GET /endpoints/{id}/calls
    GET /experiments/{id}/document, GET /experiments/{id}/deletion, GET /experiments/{id}/stages
    GET /experiments/{id}/curves, GET /experiments/{id}/curves/scopes, GET /experiments/{id}/logs
    GET /experiments/{id}/reports, GET /experiments/{id}/reports/{report}
    GET /experiments/{id}/reports/{report}/groups/{group}
    GET /experiments/{id}/results, GET /experiments/{id}/episodes, GET /experiments/{id}/usage
    GET /episodes/{id}, GET /screenshots/{hash}, GET /downloads/{hash}
    GET /agents, GET /agents/{name}, GET /agents/{name}/lineage, GET /agents/{name}/file
    GET /endpoints, GET /endpoints/{id}, GET /endpoints/{id}/versions, GET /endpoints/{id}/usage
    GET /models, GET /models/{id}, GET /models/{id}/onnx, GET /models/{id}/adapter
    GET /datasets, GET /datasets/{name}, GET /datasets/{name}/steps
    GET /imports, GET /imports/{id}, GET /submissions, GET /submissions/{id}
    GET /results/{id}, GET /results/{id}/steps, GET /results/{id}/peers
    GET /results/{id}/failures, GET /results/{id}/failures/items
    GET /comparisons, GET /comparisons/items, GET /comparisons/runs
    GET /leaderboards, GET /leaderboards/{key}, GET /leaderboards/{key}/csv
    GET /rules, GET /rule-suggestions, GET /reviews, GET /reviews/counts, GET /reviews/{id}
    GET /sites, GET /sites/{id}, GET /sites/{id}/blocked, GET /sites/{id}/demonstrations
    GET /suites, GET /suites/{name}, GET /suite-checks/{id}
    GET /tasks, GET /tasks/{id}, GET /tasks/{id}/events, GET /entries, GET /entries/{id}
    GET /openenv/{suite}/health, GET /openenv/{suite}/schema, GET /openenv/{suite}/metadata
    GET /agents/{name}/dependants, GET /datasets/{name}/dependants, GET /suites/{name}/dependants
    GET /endpoints/{id}/dependants, GET /models/{id}/dependants, GET /submissions/{id}/dependants
    POST /mcp`,
  writers: `
    POST /experiments, DELETE /experiments/{id}, POST /experiments/{id}/clone
    POST /experiments/{id}/cancel, POST /experiments/{id}/resume
    POST /experiments/{id}/archive, POST /experiments/{id}/restore
    POST /experiments/{id}/tags, PUT /experiments/{id}/note, PUT /experiments/{id}/budget
    PUT /uploads/{id}, GET /uploads/{id}, DELETE /uploads/{id}
    POST /imports, POST /submissions, POST /results/{id}/rescore, POST /models, POST /agents
    POST /rules, PUT /rules/{id}, DELETE /rules/{id}, POST /rule-suggestions/{id}/accept
    POST /rule-suggestions/{id}/dismiss, POST /rule-suggestions/{id}/restore
    POST /reviews/{id}/settle, POST /reviews/{id}/unsettle, POST /reviews/{id}/undo
    POST /names/experiment, POST /suites, POST /suites/{name}/check
    POST /tasks, POST /tasks/{id}/cancel, POST /agents/{name}/act, POST /rewards
    POST /tasks/{id}/approve, POST /tasks/{id}/decline
    POST /agents/{name}/rename, POST /agents/{name}/archive, POST /agents/{name}/restore
    POST /datasets/{name}/rename, POST /datasets/{name}/archive, POST /datasets/{name}/restore
    POST /suites/{name}/rename, POST /suites/{name}/archive, POST /suites/{name}/restore
    POST /models/{id}/rename, POST /models/{id}/archive, POST /models/{id}/restore
    POST /submissions/{id}/rename, POST /submissions/{id}/archive, POST /submissions/{id}/restore
    DELETE /agents/{name}, DELETE /datasets/{name}, DELETE /suites/{name}
    DELETE /models/{id}, DELETE /submissions/{id}
    POST /browsers, GET /browsers/{id}, POST /browsers/{id}/commands, DELETE /browsers/{id}
    POST /sites/{id}/dataset, DELETE /demonstrations/{id}
    POST /entries, POST /episodes, POST /episodes/{id}/step
    GET /episodes/{id}/turn, POST /episodes/{id}/close, GET /openenv/{suite}/ws`,
  keyholders: `
    GET /tokens, POST /tokens, DELETE /tokens/{id}`,
  admins: `
    GET /members, PUT /members/{id}, DELETE /members/{id}, POST /members/{id}/password-reset
    GET /invitations, POST /invitations, DELETE /invitations/{id}
    POST /sites, PATCH /sites/{id}, DELETE /sites/{id}
    POST /sites/{id}/sign-in, DELETE /sites/{id}/sign-in, POST /browsers/{id}/sign-in
    POST /endpoints, PATCH /endpoints/{id}, POST /endpoints/{id}/test, DELETE /endpoints/{id}
    POST /endpoints/{id}/rename, POST /endpoints/{id}/archive, POST /endpoints/{id}/restore
    GET /shares, POST /shares, PATCH /shares/{id}, DELETE /shares/{id}
    POST /leaderboards/{key}/figures, DELETE /figures/{id}`,
};

/** The audiences that each caller belongs to, besides "anyone". With none, it is a stranger. */
const memberships = {
  "no token": [],
  "a made-up token": [],
  "an expired token": [],
  "a revoked token": [],
  "a removed admin's session": [],
  "a removed admin's token": [],
  "viewer session": ["readers", "keyholders"],
  "viewer read": ["readers"],
  "viewer write": ["readers"],
  "viewer full": ["readers", "keyholders"],
  "member session": ["readers", "writers", "keyholders"],
  "member read": ["readers"],
  "member write": ["readers", "writers"],
  "member full": ["readers", "writers", "keyholders"],
  "admin session": ["readers", "writers", "keyholders", "admins"],
  "admin read": ["readers"],
  "admin write": ["readers", "writers"],
  "admin full": ["readers", "writers", "keyholders", "admins"],
  "the lab's token": ["readers", "writers", "keyholders", "admins"],
};

const audienceOf = new Map(
  Object.entries(audiences).flatMap(([audience, list]) =>
    list.match(/[A-Z]+ [^\s,]+/g).map((route) => [route, audience]),
  ),
);
const nameOf = ({ method, path }) => `${method} ${path}`;

const api = await openTestApi();
const { db } = api.store;
const site = await listen((_, response) => response.end());
afterAll(site.close);
const { ids } = await furnish(api, site.url);
// Strangers call more often here than the lab would let them.
const lab = { store: api.store, environment: { ...api.environment, TANDEM_ANONYMOUS_LIMIT: 0 } };

async function makeCallers() {
  const bearer = ({ secret }) => ({ authorization: `Bearer ${secret}` });
  const token = (settings) => createToken(db, { name: "script", ...settings });
  const [revoked, removed] = [await token({}), await api.addMember("admin")];
  const callers = {
    "no token": {},
    "a made-up token": bearer({ secret: "tandem_wrong" }),
    "an expired token": bearer(await token({ expiresAt: new Date(Date.now() - 1000) })),
    "a revoked token": bearer(revoked),
    "a removed admin's session": removed.session,
    "a removed admin's token": bearer(await token({ userId: removed.user.id })),
    "the lab's token": bearer(await token({})),
  };
  for (const role of ["viewer", "member", "admin"]) {
    const { user, session } = await api.addMember(role);
    callers[`${role} session`] = session;
    for (const scope of ["read", "write", "full"]) {
      callers[`${role} ${scope}`] = bearer(await token({ userId: user.id, scope }));
    }
  }
  await deleteToken(db, revoked.id, "anyone");
  await removeMember(db, removed.user.id);
  return callers;
}
const callers = await makeCallers();

/** One who is let in may still have sent a wrong id or body. Health is 503 without a worker. */
function verdictOf({ status }) {
  return [200, 400, 404, 409, 503].includes(status) ? "let in" : status;
}

function expected(caller, route) {
  const audience = audienceOf.get(route);
  if (audience === "anyone" || memberships[caller].includes(audience)) return "let in";
  return memberships[caller].length === 0 ? 401 : 403;
}

test("the table names every route, and every procedure is a route", () => {
  expect(routes.map(nameOf).sort()).toEqual([...audienceOf.keys()].sort());
  for (const [name, { _def }] of Object.entries(appRouter._def.procedures)) {
    expect(audienceOf.has(nameOf(_def.meta?.openapi ?? {})), name).toBe(true);
  }
});

test("nothing else answers requests, but for pages, the theme and signing out", async () => {
  const source = fileURLToPath(new URL("../../", import.meta.url));
  const doors = [];
  for (const file of await readdir(source, { recursive: true })) {
    if (!/(?<!\.test)\.[jt]sx?$/.test(file)) continue;
    const isAction = (await readFile(join(source, file), "utf8")).includes('"use server"');
    if (isAction || /^app\/.*\broute\.\w+$/.test(file)) doors.push(file);
  }
  expect(doors.sort()).toEqual([
    "app/api/auth/[...path]/route.ts",
    "app/api/trpc/[procedure]/route.ts",
    "app/api/v1/[[...path]]/route.ts",
    "features/accounts/actions.ts",
    "features/shell/theme.ts",
  ]);
});

test.each(Object.keys(memberships))("%s gets its due from every route", async (caller) => {
  const headers = { ...callers[caller], "content-type": "application/json" };
  const wrong = [];
  function check(route, door, response) {
    const [got, due] = [verdictOf(response), expected(caller, route)];
    if (got !== due) wrong.push(`${route} over ${door}: ${got}, not ${due}`);
  }
  // Ids are unknown and input is wrong, so that a call which is let in does little work.
  for (const { method, path } of routes) {
    const address = `${ORIGIN}/api/v1${fillPath(path, {})}?input=0`;
    const answer = await handleRest(lab, new Request(address, { method, headers }));
    check(`${method} ${path}`, "REST", answer);
  }
  for (const [name, { _def }] of Object.entries(appRouter._def.procedures)) {
    const method = _def.type === "query" ? "GET" : "POST";
    const request = new Request(`${ORIGIN}/api/trpc/${name}?input=0`, { method, headers });
    check(nameOf(_def.meta.openapi), "tRPC", await handleTrpc(lab, request));
  }
  expect(wrong).toEqual([]);
});

test.each([
  "/screenshots/{hash}",
  "/models/{id}/onnx",
  "/agents/{name}/file",
  "/leaderboards/{key}/csv",
  "/experiments/{id}/events",
  "/tasks/{id}/events",
])("%s gives a real file to readers, and nothing to strangers", async (path) => {
  for (const [caller, headers] of Object.entries(callers)) {
    const response = await api.send(fillPath(path, ids), { headers });
    expect(response.status, caller).toBe(memberships[caller].includes("readers") ? 200 : 401);
    expect(await response.text()).not.toBe("");
  }
});

test("an account's own forms take a session, and no token", async () => {
  const open = ["sign-in", "join", "reset", "outside"];
  const own = ["password", "disconnect"];
  expect(Object.keys(accountForms).sort()).toEqual([...open, ...own].sort());
  for (const [caller, headers] of Object.entries(callers)) {
    for (const form of own) {
      const { status } = await new Visitor(lab, headers).submit(form, {});
      expect(status, caller).toBe(/^\w+ session$/.test(caller) ? 400 : 401);
    }
  }
});

test("the reference shows every route, with the least role and scope that may call it", async () => {
  const operations = [...topicsOf(await api.get("/openapi.json")).values()].flat();
  const least = {
    readers: { role: "viewer", scope: "read" },
    writers: { role: "member", scope: "write" },
    keyholders: { role: "viewer", scope: "full" },
    admins: { role: "admin", scope: "full" },
  };
  expect(new Map(operations.map((each) => [nameOf(each), each.access]))).toEqual(
    new Map([...audienceOf].map(([route, audience]) => [route, least[audience]])),
  );
});

test("the OpenAPI document's references resolve", async () => {
  const document = await api.get("/openapi.json");
  const referenced = JSON.stringify(document).match(/(?<=#\/components\/schemas\/)[^"]+/g);
  expect(new Set(referenced)).toEqual(new Set(Object.keys(document.components.schemas)));
});

test("health is 503 until a worker runs", async () => {
  expect((await api.send("/health")).status).toBe(503);
  await announceWorker(db, { id: "worker", host: "here", runners: 1 });
  expect((await api.send("/health")).status).toBe(200);
});
