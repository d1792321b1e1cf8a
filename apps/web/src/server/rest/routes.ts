import type { OpenAPIObject } from "trpc-to-openapi";
import { csvRoutes } from "../leaderboards/csv.ts";
import { mcpRoute } from "../mcp/route.ts";
import { openEnvRoutes } from "../openenv/routes.ts";
import { agentFileRoute } from "./agent-file.ts";
import { adapterRoute, downloadRoute, onnxRoute, screenshotRoute } from "./downloads.ts";
import { eventsRoute } from "./events.ts";
import { openApiDocument } from "./openapi.ts";
import { procedureRoutes } from "./procedure-routes.ts";
import type { RawRoute, Route } from "./route.ts";
import { taskEventsRoute } from "./task-events.ts";
import { uploadRoute } from "./upload.ts";

let document: OpenAPIObject | undefined;

export function apiDocument(): OpenAPIObject {
  document ??= openApiDocument(rawRoutes);
  return document;
}

const documentRoute: RawRoute = {
  method: "GET",
  path: "/openapi.json",
  right: "open",
  summary: "Get this document",
  contentType: "application/json",
  answer: async () => Response.json(apiDocument()),
};

const rawRoutes = [
  taskEventsRoute,
  documentRoute,
  eventsRoute,
  screenshotRoute,
  downloadRoute,
  agentFileRoute,
  onnxRoute,
  adapterRoute,
  uploadRoute,
  ...csvRoutes,
  ...openEnvRoutes,
  mcpRoute,
];

/** Everything under /api/v1. */
export const routes: readonly Route[] = [...procedureRoutes(), ...rawRoutes];
