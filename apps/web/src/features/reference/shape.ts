import type { SchemaNode } from "#features/launch/schema-node.ts";

/** A schema as a reader wants it: its type in words, and what is inside. */
export interface Shape {
  type: string;
  description?: string;
  /** Its range and default. */
  notes: string[];
  fields: ShapeField[];
  /** For a choice between objects. */
  variants: { title: string; fields: ShapeField[] }[];
  /** A value to show in an example. */
  sample: unknown;
}

export interface ShapeField extends Shape {
  name: string;
  required: boolean;
}

export type Definitions = Record<string, SchemaNode>;

const samples: Record<string, unknown> = { string: "…", integer: 1, number: 1, boolean: true };

function plain(type: string, sample: unknown): Shape {
  return { type, notes: [], fields: [], variants: [], sample };
}

export function shapeOf(schema: SchemaNode, definitions: Definitions): Shape {
  const shape = structureOf(schema, definitions);
  return {
    ...shape,
    description: schema.description ?? shape.description,
    notes: [...shape.notes, ...notesOn(schema)],
  };
}

function structureOf(schema: SchemaNode, definitions: Definitions): Shape {
  const inner = (child: SchemaNode): Shape => shapeOf(child, definitions);
  if (schema.$ref) {
    // Without its own definition, a schema that contains itself comes to an end.
    const { [schema.$ref.replace(/.*\//, "")]: target, ...others } = definitions;
    return target ? shapeOf(target, others) : plain("any", {});
  }
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return plain(values.map((value) => JSON.stringify(value)).join(" | "), values[0]);
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choiceOf(choices.map(inner));
  if (schema.prefixItems) {
    const parts = schema.prefixItems.map(inner);
    const sample = parts.map((part) => part.sample);
    return plain(`[${parts.map(({ type }) => type).join(", ")}]`, sample);
  }
  if (schema.items) {
    const item = inner(schema.items);
    return { ...item, type: `list of ${item.type}`, notes: [], sample: [item.sample] };
  }
  if (schema.allOf) return objectOf(schema.allOf.flatMap((part) => inner(part).fields));
  if (schema.properties) {
    return objectOf(
      Object.entries(schema.properties).map(([name, field]) => ({
        ...inner(field),
        name,
        required: schema.required?.includes(name) ?? false,
      })),
    );
  }
  if (schema.additionalProperties) {
    const value = inner(schema.additionalProperties);
    return { ...value, type: `map of ${value.type}`, notes: [], sample: {} };
  }
  const type = [schema.type ?? "any"].flat().join(" | ");
  return plain(schema.format ?? type, samples[type] ?? {});
}

function objectOf(fields: ShapeField[]): Shape {
  const required = fields.filter((field) => field.required);
  const sample = Object.fromEntries(required.map((field) => [field.name, field.sample]));
  return { ...plain("object", sample), fields };
}

function choiceOf(choices: Shape[]): Shape {
  const type = [...new Set(choices.map((choice) => choice.type))].join(" | ");
  const nested = choices.filter(({ fields, variants }) => fields.length + variants.length > 0);
  const [first = plain(type, null)] = nested.length > 0 ? nested : choices;
  if (nested.length <= 1) return { ...first, type };
  const variants = nested.flatMap(({ fields, variants }) =>
    variants.length > 0 ? variants : { title: titleOf(fields), fields },
  );
  return { ...plain(type, first.sample), variants };
}

/** By the field that tells it from the other variants, or else by its fields. */
function titleOf(fields: ShapeField[]): string {
  const tag = fields.find(({ type, required }) => required && type.startsWith('"'));
  return tag ? `${tag.name}: ${tag.type}` : fields.map(({ name }) => name).join(", ");
}

function notesOn({ minimum, maximum, default: usual }: SchemaNode): string[] {
  const isBound = (bound = Infinity): boolean => Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  const shown = JSON.stringify(usual);
  return [
    ...(isBound(minimum) ? [`at least ${minimum}`] : []),
    ...(isBound(maximum) ? [`at most ${maximum}`] : []),
    // A group's default is that of its fields.
    ...(usual === undefined || shown.startsWith("{") ? [] : [`default ${shown}`]),
  ];
}
