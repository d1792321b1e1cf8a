import { InputError } from "@tandem/core/common";
import type { Suite } from "@tandem/core/environments";
import { actionSchema } from "@tandem/core/gui";
import { resolveSuite } from "@tandem/db";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { apiFor } from "../api/caller-api.ts";
import { parseInput } from "../api/errors.ts";
import { lookupText } from "../api/schemas.ts";
import type { RawRoute, RouteCall } from "../rest/route.ts";
import { observationSchema, stateSchema } from "./messages.ts";
import { serveOpenEnv } from "./socket.ts";

const bySuite = z.object({ suite: lookupText });

function openEnvRoute(
  name: string,
  summary: string,
  answer: (suite: Suite, call: RouteCall) => Promise<object>,
): RawRoute {
  return {
    method: "GET",
    path: `/openenv/{suite}/${name}`,
    pattern: new RegExp(`^/openenv/(?<suite>.+)/${name}$`),
    right: "read",
    summary,
    contentType: "application/json",
    async answer(call: RouteCall): Promise<Response> {
      const suite = await resolveSuite(call.store.db, parseInput(bySuite, call.parameters).suite);
      return Response.json(await answer(suite, call));
    },
  };
}

export const openEnvRoutes: RawRoute[] = [
  {
    ...openEnvRoute("ws", "Play a suite as an OpenEnv environment, over a WebSocket", () => {
      throw InputError.at("Upgrade", "is missing: this address takes a WebSocket.");
    }),
    right: "play suites",
    connect: serveOpenEnv,
  },
  openEnvRoute("health", "Whether a suite can be played", async (_, call) => {
    await apiFor(call, call.caller, call.request.headers).health.check();
    return { status: "healthy" };
  }),
  openEnvRoute("schema", "Get the schemas of actions, observations and state", async () => ({
    action: z.toJSONSchema(actionSchema),
    observation: z.toJSONSchema(observationSchema),
    state: z.toJSONSchema(stateSchema),
  })),
  openEnvRoute("metadata", "Describe a suite as an environment", async ({ name, tasks }) => ({
    name,
    description: `${tasks.length} tasks in a browser. The last step's reward is 1 for a success.`,
    version: manifest.version,
  })),
];
