import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";

/**
 * vLLM's routes as its documentation describes them. It finds `/shared/...` under `folder`, and
 * `answer(body, choice)` writes each text.
 */
export async function startScriptedVllm({ base, folder, answer }) {
  const adapters = new Map();
  /** For each chat request, the hash of the adapter's weights that it was answered with. */
  const asked = [];
  const routes = {
    "/v1/models": () => ({
      data: [
        { id: "served-name", root: base, parent: null },
        ...[...adapters.keys()].map((id) => ({ id, root: "/shared", parent: "served-name" })),
      ],
    }),
    async "/v1/load_lora_adapter"({ lora_name, lora_path }) {
      if (adapters.has(lora_name)) throw new Error("has already been loaded");
      if (!lora_path.startsWith("/shared/")) throw new Error("No adapter found");
      const own = join(folder, lora_path.slice("/shared/".length));
      const weights = await readFile(join(own, "adapter_model.safetensors"));
      adapters.set(lora_name, createHash("sha256").update(weights).digest("hex"));
      return `Success: LoRA adapter '${lora_name}' added successfully.`;
    },
    "/v1/unload_lora_adapter"({ lora_name }) {
      if (!adapters.delete(lora_name)) throw new Error("cannot be found");
      return `Success: LoRA adapter '${lora_name}' removed successfully.`;
    },
    "/v1/chat/completions"(body) {
      if (body.n > 1 && body.temperature === 0) throw new Error("n must be 1 in greedy sampling");
      if (body.model !== "served-name" && !adapters.has(body.model)) throw new Error("no model");
      asked.push({ ...body, weights: adapters.get(body.model) });
      const choices = Array.from({ length: body.n }, (_, index) => ({
        index,
        message: { role: "assistant", content: answer(body, index) },
        finish_reason: "stop",
        logprobs: null,
      }));
      return { choices };
    },
  };
  const server = createServer(async (request, response) => {
    try {
      const reply = await routes[request.url](request.method === "POST" && (await json(request)));
      if (typeof reply === "string") return response.end(reply);
      response.setHeader("Content-Type", "application/json").end(JSON.stringify(reply));
    } catch (error) {
      response.writeHead(400).end(error.message);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    adapters,
    asked,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
