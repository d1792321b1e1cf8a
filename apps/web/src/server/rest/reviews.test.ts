import { expect, test } from "vitest";
import { disputedLabel, raiseCases, toolbarObservation } from "../testing/raise-cases.ts";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();

async function idsOf(query: string): Promise<string[]> {
  const ids: string[] = [];
  let cursor = "";
  do {
    const page = await api.get(`/reviews?limit=2&${query}${cursor && `&cursor=${cursor}`}`);
    ids.push(...page.items.map(({ id }: { id: string }) => id));
    cursor = page.nextCursor;
  } while (cursor);
  return ids;
}

test("a person's answer stands in place of the judge's until it is taken back", async () => {
  const [id] = await raiseCases(api.store, "one", ["Save it"]);
  const path = `/reviews/${id}`;
  const open = await api.get(path);
  expect(open).toMatchObject({ observation: toolbarObservation("Save it"), settledAs: null });
  expect(open.standing).toEqual({ right: true, source: "model" });

  await api.post(`${path}/settle`, { right: false }, await api.tokenOf("member"));
  expect(await api.get(path)).toMatchObject({
    label: disputedLabel,
    standing: { right: false, source: "person" },
    settledAs: false,
    settledBy: "member's script",
    settledAt: expect.any(String),
  });

  await api.post(`${path}/unsettle`, { revision: 1 });
  expect(await api.get(path)).toEqual({ ...open, revision: 2 });
});

test("cases are listed and counted by status, dataset and run, each once", async () => {
  const run = await (await api.post("/experiments", { name: "raiser", recipe: "explore" })).json();
  const ids = await raiseCases(api.store, "shop", [..."abcdef"], run.id);
  const others = await raiseCases(api.store, "mail", ["g"]);
  expect(await idsOf("dataset=shop")).toEqual(ids);
  expect(await idsOf("dataset=mail")).toEqual(others);

  for (const position of [3, 0, 4]) {
    await api.post(`/reviews/${ids[position]}/settle`, { right: position === 0 });
  }
  expect(await idsOf(`experiment=${run.id}`)).toEqual([ids[1], ids[2], ids[5]]);
  expect(await idsOf("dataset=shop&status=settled")).toEqual([ids[4], ids[0], ids[3]]);
  expect((await api.get("/reviews/counts?limit=2")).items).toMatchObject([
    { datasetName: "mail", experimentId: null, open: 1, settled: 0 },
    { datasetName: "shop", experimentName: "raiser", open: 3, settled: 3 },
  ]);
});

test("an unclear answer settles nothing, and an unknown case or dataset is named", async () => {
  const [id] = await raiseCases(api.store, "unclear", ["Save it"]);
  for (const body of [{}, { right: "false" }, { right: null }]) {
    const { problems } = await (await api.post(`/reviews/${id}/settle`, body)).json();
    expect(problems).toEqual([{ field: "right", message: "must be true or false." }]);
  }
  expect(await idsOf("dataset=unclear")).toEqual([id]);
  expect((await api.post("/reviews/none/settle", { right: true })).status).toBe(404);
  expect((await api.get("/reviews?dataset=unclaer")).message).toContain("unclear");
});
