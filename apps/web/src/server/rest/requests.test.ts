import { range } from "@tandem/core/common";
import { afterAll, expect, test } from "vitest";
import { MOST_BODY_BYTES } from "../api/body.ts";
import { handleTrpc } from "../api/trpc-handler.ts";
import { faultIn, Spoiler } from "../testing/bad-requests.ts";
import { fillPath, furnish } from "../testing/furnish.ts";
import { listen } from "../testing/listen.ts";
import { ORIGIN, openTestApi } from "../testing/test-api.ts";
import { secretIn, Visitor } from "../testing/visitor.ts";
import { routes } from "./routes.ts";

const api = await openTestApi();
const site = await listen((_, response) => response.end());
afterAll(site.close);
const furniture = await furnish(api, site.url);
const document = await api.get("/openapi.json");

test.each([
  ['{"recipe": "explor"}', "recipe", "explore"],
  ['{"recipe": "explore", "round": 1}', "round", "rounds"],
  ['{"recipe": "evaluate", "agent": "nobody"}', "agent", "nobody"],
  ['{"recipe": "explore", "name": "a\\u0000"}', "name", "plain text"],
  ["", "recipe", "missing"],
  ['{"recipe": ', "body", "not JSON"],
  ["[]", "body", "object"],
  [`{"recipe": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`, "body", "nested"],
  [new Uint8Array([0xff, 0xfe]), "body", "UTF-8"],
])("wrong experiment %# is refused, naming its field", async (body, field, cause) => {
  const response = await api.send("/experiments", { method: "POST", body });
  expect(response.status).toBe(400);
  expect(await response.json()).toEqual({
    code: "BAD_REQUEST",
    message: expect.stringContaining(cause),
    problems: [{ field, message: expect.stringContaining(cause) }],
  });
});

test("a request's faults are in plain words, which repeat no secret", async () => {
  const site = { name: "..", origins: [], approval: "all", basicAuth: "qa:hunter2" };
  const { message } = await (await api.post("/sites", site)).json();
  expect(message.split("\n")).toEqual([
    'name: must not be "." or "..", which no web address can hold',
    "origins: must not be empty.",
    "approval: must be one of writes, none.",
    "basicAuth: must be a group of `name: value` settings.",
  ]);
});

test("an oversized body is refused", async () => {
  const response = await api.post("/experiments", { name: "x".repeat(MOST_BODY_BYTES) });
  expect(response.status).toBe(413);
});

const cursorOf = (key: unknown): string => Buffer.from(JSON.stringify(key)).toString("base64url");

test.each([
  ["cursor", "nonsense"],
  ["cursor", cursorOf([1e30, "\0", 1])],
  ["cursor", cursorOf("\0")],
  ["limit", "0"],
  ["limit", "many"],
  ["limt", "5"],
])("every list refuses %s=%s", async (field, value) => {
  for (const [path, { get }] of Object.entries(document.paths)) {
    const query = get?.parameters?.filter((parameter) => parameter.in === "query") ?? [];
    if (!query.some(({ name }) => name === "cursor") || query.some((it) => it.required)) continue;
    const answer = await api.get(`${fillPath(path, furniture.ids)}?${field}=${value}`);
    // The lab's one result is a live one, which has no steps.
    if (answer.code === "NOT_FOUND" || path === "/results/{id}/steps") continue;
    expect.soft(answer, path).toMatchObject({ code: "BAD_REQUEST", problems: [{ field }] });
  }
});

test("unknown routes and methods are JSON errors", async () => {
  expect(await api.get("/nothing")).toMatchObject({ code: "NOT_FOUND" });
  expect((await api.send("/experiments", { method: "PUT" })).status).toBe(405);
});

test("requests that share an Idempotency-Key launch one experiment", async () => {
  const key = { "idempotency-key": "launch" };
  const experiment = { name: "once", recipe: "explore" };
  expect((await api.post("/experiments", { recipe: "wrong" }, key)).status).toBe(400);

  const responses = await Promise.all(
    range(4).map(() => api.post("/experiments", experiment, key)),
  );
  expect(responses.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect(new Set(await Promise.all(responses.map((each) => each.text()))).size).toBe(1);
  expect((await api.get("/experiments")).items).toMatchObject([
    { name: "once" },
    { id: furniture.ids.experiments },
  ]);
  expect((await api.post("/experiments", { recipe: "explore" }, key)).status).toBe(409);
});

test.each([
  ["sign-in", "email", 400],
  ["join", "secret", 404],
  ["join", "name", 400],
  ["join", "email", 400],
  ["reset", "secret", 404],
  ["outside", "provider", 400],
  ["disconnect", "provider", 400],
])("the %s form refuses a bad %s", async (form, field, status) => {
  const { session } = await api.addMember("member");
  const secret = await secretIn(api.post("/invitations"));
  const good = { secret, name: "A", email: "a@example.com", password: "a long password" };
  for (const value of ["a\0@example.com", "\ud800@example.com"]) {
    const response = await new Visitor(api, session).submit(form, { ...good, [field]: value });
    expect(response.status).toBe(status);
    if (status === 400) expect((await response.json()).problems).toMatchObject([{ field }]);
  }
});

test.each(["agents.get?input=%7B", "agents.get?input=%E0", "%E0", "constructor", "a,b?batch=1"])(
  "tRPC refuses %s as the client's fault",
  async (path) => {
    const headers = await api.tokenOf("viewer");
    const { status } = await handleTrpc(
      api,
      new Request(`${ORIGIN}/api/trpc/${path}`, { headers }),
    );
    expect([400, 404]).toContain(status);
  },
);

test("no route answers a bad path, query or body with a 500, or without the cause", async () => {
  const spoiler = new Spoiler(document.components.schemas, furniture);
  const faults = [];
  // What deletes goes last, so that the others still find their things.
  const inOrder = routes.toSorted((a, b) => +(a.method === "DELETE") - +(b.method === "DELETE"));
  for (const { method, path: template } of inOrder) {
    const requests = spoiler.requests(template, document.paths[template][method.toLowerCase()]);
    // The senders draw from one generator.
    await Promise.all(
      range(32).map(async () => {
        for (const { path, body } of requests) {
          const fault = await faultIn(await api.send(path, { method, body }));
          const shown = `${method} ${path} ${body ?? ""}`.replace(/\w{200,}/, "LONG");
          if (fault) faults.push(`${shown}: ${fault}`);
        }
      }),
    );
  }
  expect(faults.join("\n")).toBe("");
});
