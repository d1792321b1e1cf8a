import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { parseBody, readBody } from "../api/body.ts";
import { apiFor } from "../api/caller-api.ts";
import { parseInput } from "../api/errors.ts";
import { authorise } from "../auth/caller.ts";
import { labOrigin } from "../auth/origin.ts";
import { may } from "../auth/rights.ts";
import type { RawRoute, RouteCall } from "../rest/route.ts";
import { browserTools } from "./browser-tools.ts";
import { entryTools } from "./entry-tools.ts";
import { readingTools } from "./reading-tools.ts";
import { taskTools } from "./task-tools.ts";

const tools = [...entryTools, ...browserTools, ...taskTools, ...readingTools];

const instructions =
  "Tandem is a lab for GUI agents. To play, call start_episode, carry out its instruction with the browser tools, and call finish unless the episode has ended by itself. Each action costs one of its steps.";

/** The SDK checks the rest. */
const messageSchema = z.looseObject({
  jsonrpc: z.literal("2.0"),
  method: z.string().optional().describe("Such as `tools/list` or `tools/call`."),
});

/** One for each request, with the tools that its caller may use. */
function serverFor(call: RouteCall): McpServer {
  const { store, environment, request } = call;
  const caller = authorise(call.caller, "read");
  const api = apiFor(call, caller, request.headers);
  const context = { api, store, caller, origin: labOrigin(environment, request.headers) };
  const server = new McpServer(
    { name: "tandem", version: manifest.version },
    { instructions, capabilities: { tools: { listChanged: false } } },
  );
  for (const tool of tools) if (may(caller.role, tool.right)) tool.register(server, context);
  return server;
}

export const mcpRoute: RawRoute = {
  method: "POST",
  path: "/mcp",
  right: "read",
  summary: "Use the lab as an MCP server, over Streamable HTTP",
  body: messageSchema,
  contentType: "application/json",
  async answer(call: RouteCall): Promise<Response> {
    const parsedBody = parseInput(messageSchema, parseBody(await readBody(call.request)));
    return createMcpHandler(() => serverFor(call)).fetch(call.request, { parsedBody });
  },
};
