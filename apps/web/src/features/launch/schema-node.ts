import { z } from "zod";

/** The part of JSON Schema that the form and the API reference understand. */
export const nodeSchema = z.object({
  $ref: z.string().optional(),
  type: z.union([z.string(), z.array(z.string())]).optional(),
  title: z.string().optional(),
  description: z.string().optional(),
  format: z.string().optional(),
  minimum: z.number().optional(),
  maximum: z.number().optional(),
  default: z.unknown().optional(),
  const: z.unknown().optional(),
  enum: z.array(z.unknown()).optional(),
  required: z.array(z.string()).optional(),
  /** Which of the lab's names it takes, such as "agent". */
  reference: z.string().optional(),
  get additionalProperties() {
    return nodeSchema.optional().catch(undefined);
  },
  get items() {
    return nodeSchema.optional().catch(undefined);
  },
  get properties() {
    return z.record(z.string(), nodeSchema).optional();
  },
  get $defs() {
    return z.record(z.string(), nodeSchema).optional();
  },
  get prefixItems() {
    return z.array(nodeSchema).optional();
  },
  get allOf() {
    return z.array(nodeSchema).optional();
  },
  get anyOf() {
    return z.array(nodeSchema).optional();
  },
  get oneOf() {
    return z.array(nodeSchema).optional();
  },
});
export type SchemaNode = z.infer<typeof nodeSchema>;

/** Follows references, and gives each union as `anyOf` without its null. A recursive part is left open. */
export function readSchema(jsonSchema: unknown): SchemaNode {
  const root = nodeSchema.parse(jsonSchema);
  function plain({ $ref, anyOf, oneOf, ...node }: SchemaNode, followed: string[]): SchemaNode {
    const inner = (child: SchemaNode): SchemaNode => plain(child, followed);
    if ($ref !== undefined) {
      const target = followed.includes($ref)
        ? undefined
        : root.$defs?.[$ref.replace("#/$defs/", "")];
      return { ...(target && plain(target, [...followed, $ref])), ...node };
    }
    const { type: types, ...untyped } = node;
    if (Array.isArray(types)) return inner({ ...untyped, anyOf: types.map((type) => ({ type })) });
    const shapes = (anyOf ?? oneOf)
      ?.map(inner)
      .flatMap((shape) => shape.anyOf ?? shape)
      .filter(({ type }) => type !== "null");
    if (shapes) return shapes.length === 1 ? { ...shapes[0], ...node } : { ...node, anyOf: shapes };
    const { properties, items } = node;
    const members = Object.entries(properties ?? {}).map(([key, child]) => [key, inner(child)]);
    return {
      ...node,
      properties: properties && Object.fromEntries(members),
      items: items && inner(items),
    };
  }
  return plain(root, []);
}

/** The values that a node allows, if they are few. */
export function valuesOf(node: SchemaNode | undefined): string[] | undefined {
  return (node?.enum ?? (node?.const === undefined ? undefined : [node.const]))?.map(String);
}

/** The property whose value tells the shapes of a union apart. */
export function discriminatorOf(shapes: readonly SchemaNode[]): string | undefined {
  return Object.keys(shapes[0]?.properties ?? {}).find((key) => {
    const values = shapes.map((shape) => valuesOf(shape.properties?.[key]));
    return values.every(Boolean) && new Set(values.flat()).size === values.flat().length;
  });
}
