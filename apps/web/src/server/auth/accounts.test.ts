import { acceptInvitation, createFirstInvitation } from "@tandem/db";
import { expect, test } from "vitest";
import { openTestApi } from "../testing/test-api.ts";
import { sessionCookieName } from "./caller.ts";
import { hashPassword, verifyPassword } from "./passwords.ts";
import { returnAddress } from "./return-address.ts";

const { store, environment } = await openTestApi();

test("a password matches only its own hash, however its accents were typed", async () => {
  const hash = await hashPassword("caf\u00e9 au lait");
  expect(await verifyPassword("cafe\u0301 au lait", hash)).toBe(true);
  expect(await verifyPassword("cafe au lait", hash)).toBe(false);
  expect(await verifyPassword("", undefined)).toBe(false);
});

test("an invitation that two people use at once makes one account", async () => {
  const secret = (await createFirstInvitation(store.db)) ?? "";
  const attempts = await Promise.allSettled(
    ["first", "second"].map((name) =>
      acceptInvitation(store.db, secret, { name, email: `${name}@example.com`, passwordHash: "" }),
    ),
  );
  expect(attempts.filter(({ status }) => status === "fulfilled")).toMatchObject([
    { value: { role: "admin" } },
  ]);
});

test("signing in leads back only to the lab's own pages", () => {
  expect(returnAddress("/agents/first?x=1")).toBe("/agents/first?x=1");
  for (const elsewhere of ["//example.com", "/\\example.com", "https://example.com", "/a\nb"]) {
    expect(returnAddress(elsewhere)).toBe("/experiments");
  }
});

test("labs in different homes use different cookies", () => {
  const other = { ...environment, TANDEM_HOME: "another" };
  expect(sessionCookieName(other)).not.toBe(sessionCookieName(environment));
});
