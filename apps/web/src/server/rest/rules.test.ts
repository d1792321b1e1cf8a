import { FIRST_TEST_SEED, FIRST_VALIDATION_SEED } from "@tandem/core/environments";
import { findEpisodeSummary, saveWorkerSuite } from "@tandem/db";
import { expect, test, vi } from "vitest";
import { signIns, storeSignIns } from "../testing/store-sign-ins.ts";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();

test("a rule is added, replaced whole by another member, and deleted", async () => {
  const body = { kind: "before", first: " textbox ", target: "Submit" };
  const added = await (await api.post("/rules", body)).json();
  expect(added).toMatchObject({
    rule: { kind: "before", site: "*", first: "textbox", target: "Submit" },
    description: 'Deal with every "textbox" before "Submit".',
    editedBy: "admin's script",
  });

  const path = `/rules/${added.id}`;
  const rule = { kind: "never", site: "shop", target: "<b>Delete</b>" };
  const put = { method: "PUT", body: JSON.stringify(rule), headers: await api.tokenOf("member") };
  expect((await api.send(path, put)).status).toBe(200);
  const { items } = await api.get("/rules");
  expect(items).toMatchObject([{ id: added.id, editedBy: "member's script" }]);
  expect(items[0].rule).toEqual(rule);

  expect((await api.send(path, { method: "DELETE" })).status).toBe(200);
  expect((await api.get("/rules")).items).toEqual([]);
  expect((await api.send(path, { method: "DELETE" })).status).toBe(404);
  expect((await api.send(path, put)).status).toBe(404);
});

test.each([
  [{}, "kind"],
  [{ kind: "always", target: "Save" }, "kind"],
  [{ kind: "before", target: "Save" }, "first"],
  [{ kind: "never", target: "…" }, "target"],
  [{ kind: "never", target: "Save", text: "Why" }, "text"],
  [{ kind: "never", target: "Save", site: "a\0b" }, "site"],
  [{ kind: "note", text: "x".repeat(2001) }, "text"],
])("a wrong rule is refused with its field (%#)", async (body, field) => {
  const response = await api.post("/rules", body);
  expect(response.status).toBe(400);
  expect((await response.json()).problems).toMatchObject([{ field }]);
});

test("the OpenAPI document describes each kind of rule", async () => {
  const { requestBody } = (await api.get("/openapi.json")).paths["/rules/{id}"].put;
  expect(requestBody.content["application/json"].schema.oneOf).toMatchObject(
    ["before", "never", "note"].map((kind) => ({ properties: { kind: { const: kind } } })),
  );
});

async function suggested(site: string, query = "") {
  const { items } = await api.get(`/rule-suggestions${query}`);
  return items.filter(({ rule }) => rule.site === site);
}

test("a suggestion comes with its episodes, and is accepted once however often it is asked", async () => {
  await storeSignIns(api.store, "app/club/enter", FIRST_VALIDATION_SEED);
  const [never, before] = await suggested("club/enter");
  expect(never).toMatchObject({ description: 'Never use "Wipe button".', evidence: { broke: 3 } });
  expect(before).toMatchObject({
    rule: { kind: "before", first: "Name textbox", target: "Enter button" },
    evidence: { successes: 5, waited: 5, failures: 4, broke: 1 },
    dismissedBy: null,
  });
  const [example] = before.evidence.brokeExamples;
  const { steps, outcome } = await api.get(`/episodes/${example.episode}`);
  expect([outcome, steps[example.step].action.element]).toEqual(["failure", "enter"]);

  const accept = async () => (await api.post(`/rule-suggestions/${before.id}/accept`)).json();
  const [added, ...again] = await Promise.all([accept(), accept(), accept()]);
  expect(again).toEqual([added, added]);
  expect((await api.get("/rules")).items).toEqual([{ ...added, rule: before.rule }]);
  expect(await suggested("club/enter")).toEqual([never]);

  await api.post("/rules", { kind: "never", site: "Club", target: "wipe" });
  expect(await suggested("club/enter")).toEqual([]);
});

test("a dismissal outlasts new episodes, and a success that breaks a suggestion withdraws it", async () => {
  await storeSignIns(api.store, "login-user");
  const [never, before] = await suggested("login-user");
  await api.post(`/rule-suggestions/${never.id}/dismiss`, {}, await api.tokenOf("member"));
  await storeSignIns(api.store, "login-user", 20, [signIns.harmful]);
  expect(await suggested("login-user")).toMatchObject([{ id: before.id }]);
  expect(await suggested("login-user", "?dismissed=true")).toMatchObject([
    { id: never.id, dismissedBy: "member's script", evidence: { broke: 4 } },
  ]);
  await api.post(`/rule-suggestions/${never.id}/restore`);

  await storeSignIns(api.store, "login-user", 30, [{ ...signIns.hasty, reward: 1 }]);
  expect(await suggested("login-user")).toMatchObject([{ id: never.id }]);
  const late = await api.post(`/rule-suggestions/${before.id}/accept`);
  expect([late.status, (await late.json()).message]).toEqual([
    404,
    expect.stringContaining("may no longer support it"),
  ]);
});

test("nothing is mined from test seeds, held-out tasks, or tasks that every seed leaves the same", async () => {
  const suite = { protocol: "final-state", maxSteps: 9, version: "1" } as const;
  const [heldOut, seedless] = ["app/inn/leave", "webarena-infinity/mail/send"];
  await saveWorkerSuite(api.store.db, { ...suite, name: "apps/inn/test", tasks: [heldOut] });
  const mail = { name: "webarena-infinity/mail", tasks: [seedless], seedless: true };
  await saveWorkerSuite(api.store.db, { ...suite, ...mail });
  const earlier = await api.get("/rule-suggestions");

  await storeSignIns(api.store, "app/inn/enter", FIRST_TEST_SEED);
  for (const task of [heldOut, seedless, "click-button"]) await storeSignIns(api.store, task);
  expect(await api.get("/rule-suggestions")).toEqual(earlier);
  await storeSignIns(api.store, "app/inn/enter");
  expect(await suggested("inn/enter")).toMatchObject([{ evidence: { successes: 5 } }, {}]);
});

test.each(["vetoed", "page-failed"] as const)(
  "an episode that ended as %s is no evidence",
  async (ending) => {
    await storeSignIns(api.store, `app/cut/${ending}`);
    await storeSignIns(api.store, `app/cut/${ending}`, 20, [
      { ...signIns.harmful, harm: false, ending },
    ]);
    expect(await suggested(`cut/${ending}`)).toContainEqual(
      expect.objectContaining({ description: 'Never use "Wipe button".' }),
    );
  },
);

test("an app's episodes are read again only once they change, and a lost one is left out", async () => {
  await storeSignIns(api.store, "enter-text", 100);
  const offered = await suggested("enter-text");
  const [{ episode }] = offered[1].evidence.brokeExamples;
  await api.store.blobs.delete((await findEpisodeSummary(api.store.db, episode)).blob);
  expect(await suggested("enter-text")).toEqual(offered);

  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  await storeSignIns(api.store, "enter-text", 200, [signIns.careful]);
  expect((await suggested("enter-text"))[1].evidence).toMatchObject({ waited: 6, broke: 0 });
  expect(logged.mock.calls).toEqual([[expect.stringContaining(episode)]]);
  logged.mockRestore();
});
