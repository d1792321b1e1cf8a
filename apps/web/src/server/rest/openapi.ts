import { ruleSchema } from "@tandem/core/agents";
import { recipeNames, recipes, sweepSchema } from "@tandem/core/experiments";
import { memberRoles, tokenScopes } from "@tandem/db";
import { generateOpenApiDocument, getPathParameters, type OpenAPIObject } from "trpc-to-openapi";
import { z } from "zod";
import type { ZodOpenApiOperationObject } from "zod-openapi";
import manifest from "../../../package.json" with { type: "json" };
import { errorSchema } from "../api/errors.ts";
import { appRouter } from "../api/root.ts";
import { settingsJsonSchema } from "../api/routers/recipes.ts";
import { may, scopeAllows } from "../auth/rights.ts";
import { procedureRoutes } from "./procedure-routes.ts";
import { API_ROOT, type RawRoute, type Route } from "./route.ts";

const errorAnswer = {
  description: "An error",
  content: { "application/json": { schema: { $ref: "#/components/schemas/Error" } } },
};

function describeRaw(route: RawRoute): ZodOpenApiOperationObject {
  const { method, path, summary, contentType, right, query, body } = route;
  const content = body
    ? { "application/json": { schema: body } }
    : { "application/octet-stream": {} };
  const parameters = getPathParameters(path).map((name) => [name, z.string()]);
  return {
    operationId: path.match(/(?<=\/)[\w.]+/g)?.join("-"),
    summary,
    security: right === "open" ? undefined : [{ Authorization: [] }],
    requestParams: { path: z.object(Object.fromEntries(parameters)), ...(query && { query }) },
    requestBody: method === "GET" ? undefined : { content },
    responses: { 200: { description: "Successful response", content: { [contentType]: {} } } },
  };
}

const optionalBodySchema = z.object({
  requestBody: z.object({
    required: z.boolean(),
    content: z.object({
      "application/json": z.object({
        schema: z.object({ type: z.literal("object"), required: z.never().optional() }),
      }),
    }),
  }),
});

/** The generator calls every body required, though one that needs no field may be left out. */
function hasOptionalBody(operation: object): operation is z.infer<typeof optionalBodySchema> {
  return optionalBodySchema.safeParse(operation).success;
}

/** The body of `POST /experiments`: a name, a recipe, that recipe's settings, and perhaps a sweep. */
function experimentBody(schemas: object): object {
  const { $schema: _, ...sweep } = z.toJSONSchema(sweepSchema, { io: "input" });
  const oneOf = recipeNames.map((recipe) => {
    // In OpenAPI, a schema's own definitions belong among the document's.
    const text = JSON.stringify(settingsJsonSchema(recipe));
    const settings: z.core.JSONSchema.BaseSchema = JSON.parse(
      text.replaceAll("#/$defs/", `#/components/schemas/${recipe}`),
    );
    const { properties, required = [], $defs = {} } = settings;
    for (const [name, schema] of Object.entries($defs)) Reflect.set(schemas, recipe + name, schema);
    return {
      title: recipe,
      description: recipes[recipe].summary,
      type: "object",
      properties: { name: { type: "string" }, recipe: { const: recipe }, ...properties, sweep },
      required: ["recipe", ...required],
      additionalProperties: false,
    };
  });
  return jsonBody({ oneOf });
}

function jsonBody(schema: object): object {
  return { required: true, content: { "application/json": { schema } } };
}

/** Routes are grouped by the start of their path, but for these. */
const topics: Record<string, string> = {
  "openapi.json": "lab",
  health: "lab",
  me: "members",
  invitations: "members",
  screenshots: "episodes",
  imports: "datasets",
  "rule-suggestions": "rules",
  figures: "leaderboards",
  shares: "leaderboards",
  shared: "leaderboards",
};

/** A route's topic, and the least role and the narrowest scope that may call it. */
function labelsOf({ path, right }: Route): object {
  const [, start = ""] = path.split("/");
  const tags = [topics[start] ?? start];
  if (right === "open") return { tags };
  const role = memberRoles.findLast((role) => may(role, right));
  const scope = tokenScopes.find((scope) => scopeAllows(scope, right));
  return { tags, "x-access": { role, scope } };
}

export function openApiDocument(rawRoutes: readonly RawRoute[]): OpenAPIObject {
  const document = generateOpenApiDocument(appRouter, {
    title: "Tandem",
    version: manifest.version,
    baseUrl: API_ROOT,
    defs: { Error: errorSchema },
    paths: Object.fromEntries(
      rawRoutes.map((route) => [route.path, { [route.method.toLowerCase()]: describeRaw(route) }]),
    ),
  });
  const { paths = {}, components: { schemas = {} } = {} } = document;

  // The generator documents an error shape of its own, which we do not send.
  for (const name of Object.keys(schemas)) if (name.startsWith("error.")) delete schemas[name];
  for (const [path, { get, post, put, patch, delete: remove }] of Object.entries(paths)) {
    for (const operation of [get, post, put, patch, remove]) {
      if (operation)
        operation.responses = { 200: operation.responses?.[200], default: errorAnswer };
    }
    if (post && !rawRoutes.some((route) => route.path === path)) {
      const header = { name: "Idempotency-Key", in: "header", schema: { type: "string" } } as const;
      post.parameters = [...(post.parameters ?? []), header];
    }
  }
  for (const route of [...procedureRoutes(), ...rawRoutes]) {
    const operation: object = Reflect.get(paths[route.path] ?? {}, route.method.toLowerCase());
    Object.assign(operation, labelsOf(route));
    if (hasOptionalBody(operation)) operation.requestBody.required = false;
  }
  Object.assign(paths["/experiments"]?.post ?? {}, { requestBody: experimentBody(schemas) });
  const { $schema: _, ...rule } = z.toJSONSchema(ruleSchema, { io: "input" });
  for (const operation of [paths["/rules"]?.post, paths["/rules/{id}"]?.put]) {
    Object.assign(operation ?? {}, { requestBody: jsonBody(rule) });
  }
  return document;
}
