import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import type { Store } from "@tandem/db";
import type { z } from "zod";
import { reportedError } from "../api/errors.ts";
import type { Api } from "../api/root.ts";
import type { Caller } from "../auth/caller.ts";
import type { Right } from "../auth/rights.ts";

export interface ToolContext {
  /** It has the caller's rights, and no more. */
  api: Api;
  store: Store;
  caller: Caller;
  /** What links to the lab start with. */
  origin: string;
}

export type Content = CallToolResult["content"];

interface ToolDefinition<Input> {
  name: string;
  description: string;
  /** A caller without it is not offered the tool. */
  right: Right;
  readOnly: boolean;
  input: z.ZodType<Input>;
  run(input: Input, context: ToolContext): Promise<Content>;
}

export interface Tool {
  right: Right;
  register(server: McpServer, context: ToolContext): void;
}

export const asText = (text: string): Content => [{ type: "text", text }];
export const asJson = (value: unknown): Content => asText(JSON.stringify(value));

/** A refusal is the tool's result, so that the model reads it and can mend its call. */
export function defineTool<Input>(definition: ToolDefinition<Input>): Tool {
  const { name, description, right, readOnly, input: inputSchema, run } = definition;
  const annotations = { readOnlyHint: readOnly };
  return {
    right,
    register(server, context): void {
      server.registerTool(name, { description, inputSchema, annotations }, (input) =>
        run(input, context).then(
          (content) => ({ content }),
          (error: unknown) => ({ content: asText(reportedError(error).message), isError: true }),
        ),
      );
    },
  };
}
