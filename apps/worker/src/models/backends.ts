import type { BackendName } from "@tandem/core/agents";
import type { Model } from "@tandem/db";
import type { Backend } from "./backend.ts";
import { compactBackend } from "./compact/backend.ts";
import { endpointBackend } from "./endpoint/backend.ts";
import { solutionBackend } from "./solution/backend.ts";
import { vlmBackend } from "./vlm/backend.ts";

export const backends: Record<BackendName, Backend> = {
  compact: compactBackend,
  endpoint: endpointBackend,
  vlm: vlmBackend,
  solution: solutionBackend,
};

export function backendOf(model: Model): Backend {
  const backend = backends[model.backend];
  if (!backend) throw new Error(`this worker has no backend "${model.backend}". Upgrade it.`);
  return backend;
}
