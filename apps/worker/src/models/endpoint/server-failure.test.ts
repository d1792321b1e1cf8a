import { sum } from "@tandem/core/common";
import { expect, it } from "vitest";
import { pauseAfter } from "./pause.ts";
import { failureIn, failureOf } from "./server-failure.ts";

const failure = (status, error) => failureOf(Response.json({ error }, { status }));

it.each([
  [402, { message: "Insufficient Balance" }, "credit"],
  [
    403,
    "Your team has used all available credits or reached its monthly spending limit.",
    "credit",
  ],
  [400, { message: "You have reached your specified API usage limits." }, "credit"],
  [400, { message: "The response was filtered.", code: "content_filter", status: 400 }, "filtered"],
  [
    403,
    { message: "This model requires moderation. Your input was flagged.", code: 403 },
    "filtered",
  ],
  [400, { message: "User location is not supported.", status: "FAILED_PRECONDITION" }, "lasting"],
  [400, { message: "This model's maximum context length is 4096 tokens." }, "refused"],
  [400, { message: `${"Invalid input. ".repeat(20)} It was: credit balance, flagged` }, "refused"],
  [429, { message: "No.", details: { error_code: "enforced_spend_limit_reached" } }, "credit"],
  [400, { message: "No.", details: { error_code: "organization_on_hold" } }, "lasting"],
  [400, { message: "This organization has been disabled under our usage policy." }, "lasting"],
  [400, { message: "Access denied.", code: "Arrearage" }, "credit"],
  [400, { message: "Content Exists Risk" }, "filtered"],
  [529, { type: "overloaded_error", message: "Overloaded" }, "passing"],
])("takes %i %j as %s", async (status, error, kind) => {
  expect((await failure(status, error)).particulars.kind).toBe(kind);
});

it.each([
  ["server_error", "passing"],
  ["image_content_policy_violation", "filtered"],
])("takes a response that failed with %s as %s", (code, kind) => {
  const body = { status: "failed", output: [], error: { code, message: "No." } };
  expect(failureIn(body, "a response")).toMatchObject({ message: "No.", particulars: { kind } });
});

it("outlasts a limit by the minute in three retries, where no wait is named", async () => {
  const waited = async (status) => {
    const failed = await failure(status, { message: "Later" });
    return sum([1, 2, 3].map((tries) => pauseAfter(failed, tries)));
  };
  expect(await waited(429)).toBeGreaterThan(60_000);
  expect(await waited(503)).toBeLessThan(4000);
});
