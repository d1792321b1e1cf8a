import { randomUUID } from "node:crypto";
import { range } from "@tandem/core/common";
import { expect, test } from "vitest";
import { MOST_BODY_BYTES } from "../api/body.ts";
import { openTestApi } from "../testing/test-api.ts";
import { routes } from "./routes.ts";

const api = await openTestApi();
const { id } = await (await api.post("/experiments", { recipe: "explore" })).json();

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

test("an oversized body is refused", async () => {
  const response = await api.post("/experiments", { name: "x".repeat(MOST_BODY_BYTES) });
  expect(response.status).toBe(413);
});

test.each(["%E0", "%00", "nothing", "..%2F..%2Fsecrets", "0".repeat(64), randomUUID()])(
  "%s in any path is a 400 or a 404",
  async (value) => {
    for (const { method, path } of routes.filter((route) => route.path.includes("{"))) {
      // Clients choose their uploads' ids, so an unknown one is only empty.
      if (path.startsWith("/uploads") && /^[\w-]+$/.test(value)) continue;
      const response = await api.send(path.replace(/\{\w+\}/, value), { method });
      expect([400, 404], path).toContain(response.status);
      expect(await response.json()).toHaveProperty("problems");
    }
  },
);

const cursorOf = (key: unknown): string => Buffer.from(JSON.stringify(key)).toString("base64url");

test.each([
  ["cursor", "nonsense"],
  ["cursor", cursorOf([1e30, "\0", 1])],
  ["cursor", cursorOf("\0")],
  ["limit", "0"],
  ["limit", "many"],
  ["limt", "5"],
])("every list refuses %s=%s", async (field, value) => {
  for (const { path } of routes.filter((route) => route.method === "GET")) {
    // Lists of steps, peers and comparisons need a dataset or results, and are tested with those.
    if (!path.endsWith("s") || /events|steps|peers|comparisons/.test(path)) continue;
    const answer = await api.get(`${path.replace("{id}", id)}?${field}=${value}`);
    expect(answer, path).toMatchObject({ code: "BAD_REQUEST", problems: [{ field }] });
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
  expect((await api.get("/experiments")).items).toMatchObject([{ name: "once" }, { id }]);
  expect((await api.post("/experiments", { recipe: "explore" }, key)).status).toBe(409);
});
