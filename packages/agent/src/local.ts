import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { CompactCritic, CompactGrounder, CompactPlanner, LoadedModel } from "@tandem/compact";
import type { Role } from "@tandem/core/agents";
import { InputError } from "@tandem/core/common";
import { assembleAgent, choose, DOWNLOAD_AGAIN, parseAgentFile } from "@tandem/core/serving";
import type { Models } from "./models.ts";

export async function localModels(path: string | URL): Promise<Models> {
  const source = String(path);
  const { name, version, spec, traits, models } = parseAgentFile(await readFile(path), source);
  async function load(id: string, role: Role): Promise<LoadedModel> {
    const { onnx = "", sha256 } = models[id] ?? {};
    const bytes = Buffer.from(onnx, "base64");
    if (createHash("sha256").update(bytes).digest("hex") !== sha256)
      throw InputError.at(source, `has a damaged ${role}. ${DOWNLOAD_AGAIN}`);
    return LoadedModel.load(bytes);
  }
  const agent = await assembleAgent(spec, {
    planner: async (id) => new CompactPlanner(await load(id, "planner")),
    grounder: async (id) => new CompactGrounder(await load(id, "grounder")),
    critic: async (id) => new CompactCritic(await load(id, "critic")),
  });
  const { avoidRepeats } = spec;
  return {
    name,
    version,
    avoidRepeats,
    hasCritic: spec.guidance !== undefined,
    traits,
    choose: (situation) => choose(agent, situation),
  };
}
