import {
  AGENT_FILE_FORMAT,
  AGENT_FILE_VERSION,
  type AgentFile,
  servingTraitsSchema,
} from "@tandem/core/serving";
import { traitsOf, weightsOf } from "@tandem/db";
import { conflict, parseInput } from "../api/errors.ts";
import { byAgentName, requireAgent } from "../api/routers/agents.ts";
import { portableModels } from "../models/portable.ts";
import { attachment } from "./downloads.ts";
import type { RawRoute, RouteCall } from "./route.ts";

export const agentFileRoute: RawRoute = {
  method: "GET",
  path: "/agents/{name}/file",
  right: "read",
  summary: "Download an agent of compact models as one file, for @tandem/agent",
  contentType: "application/json",
  async answer({ store: { db, blobs }, parameters }: RouteCall): Promise<Response> {
    const { name, version, spec } = await requireAgent(
      db,
      parseInput(byAgentName, parameters).name,
    );
    const models = await portableModels(db, spec);
    if (!models) {
      throw conflict(
        `"${name}" has a model that only the lab can run. Drive it from your own page with connectAgent.`,
      );
    }
    const file: AgentFile = {
      format: AGENT_FILE_FORMAT,
      formatVersion: AGENT_FILE_VERSION,
      name,
      version,
      spec,
      traits: servingTraitsSchema.parse(await traitsOf(db, spec)),
      models: {},
    };
    for (const model of models) {
      const sha256 = weightsOf(model);
      const onnx = Buffer.from(await blobs.get(sha256)).toString("base64");
      file.models[model.id] = { sha256, onnx };
    }
    return Response.json(file, { headers: attachment(`${name}-v${version}.agent.json`) });
  },
};
