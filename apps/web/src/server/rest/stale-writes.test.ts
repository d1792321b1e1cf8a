import { describe, expect, test } from "vitest";
import { addClients } from "../testing/members.ts";
import { raiseCases } from "../testing/raise-cases.ts";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();
const [ann, annsLaptop] = await addClients(api, "Ann", ["ci", "laptop"]);
const [bob] = await addClients(api, "Bob", ["ci"]);
const byAnn = { http: 409, message: expect.stringContaining('Ann (as "ci")') };

describe("a case", () => {
  async function settledByAnn(dataset: string): Promise<string> {
    const path = `/reviews/${await raiseCases(api.store, dataset, ["Save"])}`;
    await ann("POST", `${path}/settle`, { right: true });
    return path;
  }

  test("keeps its answer against a reviewer who has not seen it", async () => {
    const path = await settledByAnn("unseen");
    const before = await api.get(path);
    expect(await bob("POST", `${path}/settle`, { right: false })).toMatchObject(byAnn);
    expect(await bob("POST", `${path}/settle`, { right: true, revision: 0 })).toMatchObject(byAnn);
    expect(await bob("POST", `${path}/settle`, { right: true })).toMatchObject({ http: 200 });
    expect(await bob("POST", `${path}/unsettle`)).toMatchObject(byAnn);
    expect(await bob("POST", `${path}/undo`)).toMatchObject(byAnn);
    expect(await api.get(path)).toEqual(before);
    expect((await annsLaptop("POST", `${path}/settle`, { right: false })).settledAs).toBe(false);
  });

  test("gets its first answer back, with its author, when the second is undone", async () => {
    const path = await settledByAnn("undone");
    const { revision, settledAt } = await api.get(path);
    expect((await bob("POST", `${path}/settle`, { right: false, revision })).settledAs).toBe(false);
    expect(await bob("POST", `${path}/undo`)).toMatchObject({ settledAs: true, settledAt });
    expect(await bob("POST", `${path}/undo`)).toMatchObject(byAnn);
    expect((await ann("POST", `${path}/undo`)).settledAs).toBeNull();
  });

  test("takes one of two answers that come at once", async () => {
    const path = `/reviews/${await raiseCases(api.store, "raced", ["Save"])}`;
    const answers = await Promise.all([
      ann("POST", `${path}/settle`, { right: true }),
      bob("POST", `${path}/settle`, { right: false }),
    ]);
    expect(answers.map(({ http }) => http).sort()).toEqual([200, 409]);
    expect((await api.get(path)).settledAs).toBe(answers[0].http === 200);
  });
});

test("a note is replaced only by its author, or by someone who has read it", async () => {
  const { id } = await ann("POST", "/experiments", { recipe: "explore", note: "ok" });
  const write = (client, body) => client("PUT", `/experiments/${id}/note`, body);
  expect(await write(bob, { note: "broken" })).toMatchObject(byAnn);
  expect((await write(ann, { note: "Too slow" })).noteRevision).toBe(1);
  expect(await write(bob, { note: "broken", revision: 0 })).toMatchObject(byAnn);
  expect(await write(annsLaptop, { note: "An old tab", revision: 0 })).toMatchObject(byAnn);
  expect((await api.get(`/experiments/${id}`)).note).toBe("Too slow");
  expect((await write(bob, { note: "Too slow\nAnd broken" })).note).toBe("Too slow\nAnd broken");
  expect((await write(ann, { note: "Mended", revision: 2 })).note).toBe("Mended");
});

test("a rule is not replaced or deleted from a page that has gone stale", async () => {
  const never = (target: string) => ({ kind: "never", target });
  const path = `/rules/${(await ann("POST", "/rules", never("delete"))).id}`;
  expect((await ann("PUT", path, never("wipe"))).revision).toBe(1);
  expect(await bob("PUT", path, { ...never("save"), revision: 0 })).toMatchObject(byAnn);
  expect(await bob("DELETE", `${path}?revision=0`)).toMatchObject(byAnn);
  expect((await api.get("/rules")).items).toMatchObject([{ rule: never("wipe") }]);
  expect((await bob("PUT", path, { ...never("save"), revision: 1 })).rule.target).toBe("save");
});
