import { afterAll, beforeAll, expect, test } from "vitest";
import { invitations, tokens, users } from "../../schema/accounts.ts";
import { createTestStore, type TestStore } from "../../testing/index.ts";
import { onlyRow } from "../only-row.ts";
import { createFirstInvitation } from "./invitations.ts";
import { createToken, deleteToken, findToken, hashSecret, listTokens } from "./tokens.ts";

let store: TestStore;
beforeAll(async () => {
  store = await createTestStore();
});
afterAll(() => store.close());

async function addUser(name: string): Promise<string> {
  const user = { name, email: `${name}@example.com`, role: "admin" } as const;
  return onlyRow(await store.db.insert(users).values(user).returning(), "new user").id;
}

test("a token is found by its secret, which is not stored", async () => {
  const { id, secret } = await createToken(store.db, { name: "script" });
  expect(await findToken(store.db, secret)).toMatchObject({ id, name: "script", role: "admin" });
  expect(await findToken(store.db, hashSecret(secret))).toBeUndefined();
  expect(JSON.stringify(await store.db.select().from(tokens))).not.toContain(secret);
});

test("a token's use is noted once a minute", async () => {
  const { secret } = await createToken(store.db, { name: "busy" });
  const lastUse = async () => (await findToken(store.db, secret))?.lastUsedAt;
  expect(await lastUse()).toBeNull();
  const noted = await lastUse();
  expect(noted).toBeInstanceOf(Date);
  expect(await lastUse()).toEqual(noted);

  await store.db.update(tokens).set({ lastUsedAt: new Date(0) });
  await lastUse();
  expect(await lastUse()).not.toEqual(new Date(0));
});

test("only its owner lists or deletes a token", async () => {
  const [owner, other] = [await addUser("owner"), await addUser("other")];
  const { id, secret } = await createToken(store.db, { name: "a", userId: owner });
  expect(await listTokens(store.db, { userId: other })).toEqual([]);
  expect(await deleteToken(store.db, id, { userId: other })).toBe(false);
  expect(await listTokens(store.db, { userId: owner })).toMatchObject([{ id }]);
  expect(await deleteToken(store.db, id, { userId: owner })).toBe(true);
  expect(await findToken(store.db, secret)).toBeUndefined();
});

test("the first invitation replaces the one before, until there is an admin", async () => {
  await store.db.delete(users);
  await createFirstInvitation(store.db);
  const secret = await createFirstInvitation(store.db);
  expect(await store.db.select().from(invitations)).toMatchObject([
    { secretHash: hashSecret(String(secret)), role: "admin" },
  ]);
  await addUser("first");
  expect(await createFirstInvitation(store.db)).toBeUndefined();
});
