import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { createLogger } from "./log.ts";
import { createTestStore } from "./testing/index.ts";

function logged(write) {
  const lines = [];
  write(createLogger("test", { destination: { write: (line) => lines.push(line) } }));
  return lines.join("");
}

test("a line is JSON, without the environment's secrets or an address's password", () => {
  vi.stubEnv("S3_SECRET_ACCESS_KEY", 'with "quotes" in it');
  onTestFinished(() => vi.unstubAllEnvs());
  const facts = { job: "7", url: "redis://:p@ss@cache:6379" };
  const line = logged((logger) => logger.warn(facts, 'The key with "quotes" in it'));
  expect(JSON.parse(line)).toMatchObject({
    level: "warn",
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    job: "7",
    url: "redis://:[hidden]@cache:6379",
    msg: "The key [hidden]",
  });
});

test("a failed query is logged with its cause, and without its values", async () => {
  const store = await createTestStore();
  onTestFinished(() => store.close());
  const err = await store.db.execute(sql`select ${"hunter2\nagain"} from absent`).catch((e) => e);
  expect(err.stack).toContain("hunter2");
  const line = logged((logger) => logger.error({ err, stack: err.stack }));
  expect(line).not.toMatch(/hunter2|again/);
  expect(JSON.parse(line).err).toMatchObject({
    stack: expect.stringContaining("log.test.ts"),
    cause: { code: "42P01" },
  });
});

test.each([
  [
    { message: "it broke", stack: "at job.ts:1", password: "hunter2" },
    { message: "it broke", stack: "at job.ts:1" },
  ],
  [{ status: 502, password: "hunter2" }, { message: "an object with the fields status, password" }],
  ["it broke", { message: "it broke" }],
])("an error that is no Error is logged with what it says (%#)", (err, expected) => {
  expect(JSON.parse(logged((logger) => logger.warn({ err }))).err).toEqual(expected);
  const wrapped = new Error("outer", { cause: err });
  expect(JSON.parse(logged((logger) => logger.warn({ err: wrapped }))).err.cause).toEqual(expected);
});
