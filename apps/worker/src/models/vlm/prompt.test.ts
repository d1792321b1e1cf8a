import { once } from "node:events";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { loraSetting, vlmSourceOf } from "@tandem/core/experiments";
import { defaultPrompt } from "@tandem/core/llm";
import { afterAll, expect, it, vi } from "vitest";
import { promptOf } from "./prompt.ts";

const folder = await mkdtemp(join(tmpdir(), "tandem-bases-"));
vi.stubEnv("HF_HUB_CACHE", folder);

const hub = createServer(({ url, headers }, response) => {
  if (url !== "/team/gated/resolve/main/config.json" || headers.authorization !== "Bearer hf_token")
    return response.writeHead(401).end();
  response.end('{"model_type": "qwen3_vl"}');
});
await once(hub.listen(0, "127.0.0.1"), "listening");
const config = { hubUrl: `http://127.0.0.1:${hub.address().port}`, hubToken: "hf_token" };

afterAll(async () => {
  vi.unstubAllEnvs();
  hub.close();
  await rm(folder, { recursive: true });
});

async function write(path, text) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), text);
  return dirname(join(folder, path));
}

const lora = loraSetting.parse({});
const promptFor = (base, dialect) =>
  promptOf(vlmSourceOf("planner", { base, dialect, points: true }, lora), config);

it.each([
  ["GTA1-7B", "qwen2_5_vl", "qwen2.5-vl"],
  ["mixture", "qwen3_vl_moe", "qwen3-vl"],
  ["newest", "qwen3_5", "qwen3.5"],
  ["distilled-from-qwen3", "idefics3", "qwen2-vl"],
])("the folder %s, of type %s, is asked in %s", async (name, model_type, dialect) => {
  const base = await write(`${name}/config.json`, JSON.stringify({ model_type }));
  const { maxPixels } = lora;
  expect(await promptFor(base)).toEqual(
    defaultPrompt("planner", { dialect, points: true, maxPixels }),
  );
});

it("reads a hub's model from Hugging Face's cache, or else with the lab's token", async () => {
  await write("models--team--cached/refs/main", "abc");
  await write("models--team--cached/snapshots/abc/config.json", '{"model_type": "qwen2_5_vl"}');
  expect(await promptFor("team/cached")).toMatchObject({ dialect: "qwen2.5-vl" });
  expect(await promptFor("team/gated")).toMatchObject({ dialect: "qwen3-vl" });
});

it("keeps a dialect that was set, and needs no configuration for it", async () => {
  expect(await promptFor("team/unknown", "ui-tars")).toMatchObject({ dialect: "ui-tars" });
});

it("never guesses where the configuration cannot be read", async () => {
  const cut = await write("cut/config.json", '{"model_ty');
  for (const base of ["team/unknown", join(folder, "absent"), cut])
    await expect(promptFor(base)).rejects.toThrow(`cannot read the config.json of "${base}"`);
  await expect(promptFor(await write("bare/config.json", "{}"))).rejects.toThrow("no model_type");
});
