import { samples } from "./samples.ts";
import type { Operation } from "./topics.ts";

/** By the segment before a path's parameter, where that is not the plural of its variable. */
const variables: Record<string, string> = {
  entries: "ENTRY",
  openenv: "SUITE",
  "rule-suggestions": "SUGGESTION",
  shared: "SHARE_SECRET",
  "suite-checks": "SUITE_CHECK",
};

/** Fills each parameter with a shell variable, as in `/agents/$AGENT`. */
function pathOf({ path }: Operation): string {
  return path.replace(/([\w-]+)\/\{\w+\}/g, (_, noun: string) => {
    return `${noun}/$${variables[noun] ?? noun.replace(/s$/, "").toUpperCase()}`;
  });
}

/** A command that works once its shell variables are set. None for a WebSocket, which curl cannot speak. */
export function curlOf(operation: Operation): string | undefined {
  const { method, path, access, query, body } = operation;
  if (path.endsWith("/ws")) return undefined;
  const sample = samples[`${method} ${path}`];
  const search = query
    .filter(({ required }) => required)
    .map(({ name }) => `${name}=${sample?.[name]}`)
    .join("&");
  const fields = body?.shape && (sample ?? body.shape.sample);
  const json = JSON.stringify(fields ?? {}).replace(/"(\$\w+)"/g, `"'"$1"'"`);
  const verb = method === "GET" ? "" : `-X ${method} `;
  const isFile = operation.answer && !/json|text\//.test(operation.answer.mediaType);
  return [
    `curl ${verb}"$TANDEM_URL/api/v1${pathOf(operation)}${search && `?${search}`}"`,
    ...(access ? ['-H "Authorization: Bearer $TANDEM_TOKEN"'] : []),
    ...(path === "/mcp" ? ['-H "Accept: application/json, text/event-stream"'] : []),
    ...(json === "{}" ? [] : ['-H "Content-Type: application/json"', `-d '${json}'`]),
    ...(body && !body.shape ? ['--data-binary "@$FILE"'] : []),
    ...(isFile ? ["-o download"] : []),
  ].join(" \\\n  ");
}

/** Those that the reader must set, besides the two that a new token comes with. */
export function variablesIn(command: string): string[] {
  return [...new Set(command.match(/(?<=\$)(?!TANDEM_)[A-Z_]+/g))];
}
