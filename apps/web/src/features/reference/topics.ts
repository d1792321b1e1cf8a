import { z } from "zod";
import { nodeSchema } from "#features/launch/schema-node.ts";
import { type Definitions, type Shape, type ShapeField, shapeOf } from "./shape.ts";

const contentSchema = z.object({
  content: z.record(z.string(), z.object({ schema: nodeSchema.optional() })).default({}),
});

const operationSchema = z.object({
  operationId: z.string(),
  summary: z.string(),
  tags: z.tuple([z.string()]),
  /** Absent from an open route. */
  "x-access": z.object({ role: z.string(), scope: z.string() }).optional(),
  parameters: z
    .array(
      z.object({
        name: z.string(),
        in: z.string(),
        required: z.boolean().default(false),
        description: z.string().optional(),
        schema: nodeSchema,
      }),
    )
    .default([]),
  requestBody: contentSchema.optional(),
  responses: z.object({ 200: contentSchema }),
});

const documentSchema = z.object({
  paths: z.record(z.string(), z.record(z.string(), operationSchema)),
  components: z.object({ schemas: z.record(z.string(), nodeSchema) }),
});

export interface Content {
  mediaType: string;
  shape?: Shape;
}

export interface Operation {
  /** Unique, and fit for an address. */
  anchor: string;
  method: string;
  path: string;
  summary: string;
  /** The least role and the narrowest scope that may call it. */
  access?: { role: string; scope: string };
  query: ShapeField[];
  body?: Content;
  answer?: Content;
}

function contentOf(
  given: z.infer<typeof contentSchema> | undefined,
  definitions: Definitions,
): Content | undefined {
  const [mediaType, { schema } = {}] = Object.entries(given?.content ?? {})[0] ?? [];
  return mediaType ? { mediaType, shape: schema && shapeOf(schema, definitions) } : undefined;
}

/** The operations of our OpenAPI document, by their tag. */
export function topicsOf(document: unknown): Map<string, Operation[]> {
  const { paths, components } = documentSchema.parse(document);
  const topics = new Map<string, Operation[]>();
  for (const [path, methods] of Object.entries(paths).sort(([a], [b]) => (a < b ? -1 : 1))) {
    for (const [method, operation] of Object.entries(methods)) {
      const query = operation.parameters
        .filter((parameter) => parameter.in === "query")
        .map(({ name, required, description, schema }) => ({
          ...shapeOf({ description, ...schema }, components.schemas),
          name,
          required,
        }));
      const [topic] = operation.tags;
      topics.set(topic, [
        ...(topics.get(topic) ?? []),
        {
          anchor: `${method}${path}`.replace(/\W+/g, "-").replace(/-$/, ""),
          method: method.toUpperCase(),
          path,
          summary: operation.summary,
          access: operation["x-access"],
          query,
          body: contentOf(operation.requestBody, components.schemas),
          answer: contentOf(operation.responses[200], components.schemas),
        },
      ]);
    }
  }
  return topics;
}
