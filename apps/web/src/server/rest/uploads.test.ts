import { readFile, utimes } from "node:fs/promises";
import { join } from "node:path";
import { endExperiment, sweepImports } from "@tandem/db";
import { expect, test } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();
const { uploads, workspaces } = api.store;

async function put(id: string, query: Record<string, string>, body: string): Promise<unknown> {
  const path = `/uploads/${id}?${new URLSearchParams(query)}`;
  return (await api.send(path, { method: "PUT", body })).json();
}
const start = async (request: object): Promise<ReturnType<typeof JSON.parse>> =>
  (await api.post("/imports", { name: "data", ...request })).json();
const refusal = (field: string): object => ({ code: "BAD_REQUEST", problems: [{ field }] });

test("a file arrives in pieces that may be repeated, and its import takes it over", async () => {
  const file = { path: "in/é 1%.jsonl", size: "6" };
  await put("pieces", file, "abc");
  expect((await api.get("/uploads/pieces")).items).toEqual([
    { path: file.path, size: 3, complete: false },
  ]);
  expect(await start({ upload: "pieces" })).toMatchObject(refusal("upload"));
  expect(await put("pieces", { ...file, offset: "4" }, "ef")).toMatchObject(refusal("offset"));
  expect(await put("pieces", { ...file, offset: "3" }, "defg")).toMatchObject(refusal("size"));
  for (const _ of ["first", "repeat"]) {
    expect(await put("pieces", { ...file, offset: "3" }, "def")).toMatchObject({ complete: true });
  }

  const { id } = await start({ upload: "pieces" });
  expect(await api.get("/uploads/pieces")).toMatchObject({ items: [], importId: id });
  await sweepImports(api.store);
  const [{ name = "" } = {}] = await workspaces.list();
  expect(await readFile(join(workspaces.open(name).files, file.path), "utf8")).toBe("abcdef");

  await endExperiment(api.store.db, id, { status: "cancelled" });
  await sweepImports(api.store);
  expect(await workspaces.list()).toEqual([]);
  expect((await api.post(`/experiments/${id}/resume`)).status).toBe(409);
});

test.each(["../a", "/a", "a/../../b", "a\\b", "a\0", "", "a//b", "x".repeat(256)])(
  "%j is neither a file's path nor an entry",
  async (path) => {
    expect(await put("paths", { path }, "a")).toMatchObject(refusal("path"));
    expect(await start({ upload: "paths", entry: path })).toMatchObject(refusal("entry"));
  },
);

test("one name cannot be a file and a folder", async () => {
  await put("clash", { path: "a" }, "a");
  expect(await put("clash", { path: "a/b" }, "b")).toMatchObject(refusal("path"));
});

test("an upload is its sender's alone", async () => {
  await put("mine", { path: "a" }, "a");
  const { session: headers } = await api.addMember("member");
  expect(await (await api.send("/uploads/mine", { headers })).json()).toMatchObject({ items: [] });
});

test("imports and scorings cannot be launched as experiments, or with a path", async () => {
  for (const recipe of ["import", "score"]) {
    expect(await (await api.post("/experiments", { recipe })).json()).toMatchObject(
      refusal("recipe"),
    );
  }
  expect(await start({ path: api.environment.TANDEM_HOME })).toMatchObject(refusal("path"));
  expect(await start({})).toMatchObject(refusal("upload"));
});

test("uploads are removed after a week without a piece", async () => {
  await put("old", { path: "a" }, "a");
  for (const { name } of await uploads.list()) await utimes(uploads.open(name).folder, 0, 0);
  await put("mine", { path: "b" }, "b");
  await sweepImports(api.store);
  expect((await api.get("/uploads/old")).items).toEqual([]);
  expect((await api.get("/uploads/mine")).items).toHaveLength(2);
});
