import { unpackAdapter } from "@tandem/core/llm";
import { findModel } from "@tandem/db";
import { expect, it } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();

const config = JSON.stringify({
  peft_type: "LORA",
  base_model_name_or_path: "Qwen/Qwen2.5-VL-3B-Instruct",
  r: 2,
  lora_alpha: 4,
});

function safetensors(fill) {
  const header = JSON.stringify({
    __metadata__: { format: "pt" },
    "q_proj.lora_A.weight": { dtype: "F32", shape: [2, 3], data_offsets: [0, 24] },
  });
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(header.length));
  return Buffer.concat([length, Buffer.from(header), Buffer.alloc(24, fill)]);
}

const adapter = (fill) => ({
  "adapter_config.json": config,
  "adapter_model.safetensors": safetensors(fill),
});

async function register(files, settings = {}) {
  const upload = crypto.randomUUID();
  for (const [path, body] of Object.entries(files))
    await api.send(`/uploads/${upload}?path=${path}`, { method: "PUT", body });
  return (
    await api.post("/models", { name: "mine", role: "grounder", upload, ...settings })
  ).json();
}

it("registers an adapter from a trainer's folder, and gives it back as a zip that registers again", async () => {
  const checkpoint = { "checkpoint-5/adapter_config.json": "{}" };
  const first = await register({ ...checkpoint, ...adapter(1) });
  expect(first).toMatchObject({
    parameterCount: 6,
    vlm: { base: "Qwen/Qwen2.5-VL-3B-Instruct", dialect: "auto", rank: 2, gpus: 1 },
  });
  const zip = Buffer.from(await (await api.send("/models/mine/adapter")).arrayBuffer());
  expect(Buffer.from(unpackAdapter(zip)["adapter_model.safetensors"])).toEqual(safetensors(1));
  expect((await api.send("/models/mine/onnx")).status).toBe(404);

  const second = await register(adapter(2));
  expect((await findModel(api.store.db, "mine")).id).toBe(second.id);
  expect((await register({ "grounder.zip": zip })).id).toBe(first.id);
  expect((await api.get("/models")).items).toMatchObject([{ id: first.id }]);
});

it.each([
  [{ "adapter_config.json": config }, "must hold adapter_config.json and, beside it"],
  [{ ...adapter(1), "adapter_config.json": '{"peft_type": "IA3"}' }, "of a LoRA adapter"],
  [
    { ...adapter(1), "adapter_model.safetensors": "version https://git-lfs" },
    "not a safetensors file",
  ],
  [{ ...adapter(1), "adapter_model.safetensors": safetensors(1).subarray(0, -1) }, "is cut short"],
  [{ "adapter.zip": "no archive" }, "not a zip archive"],
])("refuses what is no adapter, case %#", async (files, cause) => {
  expect((await register(files)).message).toContain(cause);
});

it("registers a base model alone, under a name that then keeps its role", async () => {
  const model = { name: "atlas", role: "grounder", base: "OS-Copilot/OS-Atlas-Base-7B" };
  expect(await (await api.post("/models", model)).json()).toMatchObject({
    vlm: { dialect: "auto", rank: null },
  });
  expect((await api.send("/models/atlas/adapter")).status).toBe(404);
  expect((await api.post("/models", { ...model, role: "planner" })).status).toBe(400);
  expect((await api.post("/models", { name: "bare", role: "planner" })).status).toBe(400);
});
