import { z } from "zod";

/** The part of JSON Schema that the form understands. */
const nodeSchema = z.object({
  type: z.string().optional().catch(undefined),
  description: z.string().optional(),
  default: z.unknown().optional(),
  enum: z.array(z.string()).optional().catch(undefined),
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
});
type SchemaNode = z.infer<typeof nodeSchema>;

export type Control =
  | { kind: "choice"; options: string[] }
  | { kind: "switch" }
  | { kind: "text"; numeric: boolean; list: boolean; suggestions: string[] }
  /** Names with a text each, such as tags. */
  | { kind: "pairs" }
  /** Too deep for one line of a form. */
  | { kind: "yaml" };

export interface Setting {
  path: string[];
  help?: string;
  /** What the settings beside it have in common. */
  groupHelp?: string;
  fallback: unknown;
  control: Control;
}

/** The lab's names, by what a setting's `reference` asks for. */
export type Names = Record<string, string[]>;

/** One setting for each leaf of a recipe's JSON Schema. */
export function settingsOf(jsonSchema: unknown, names: Names): Setting[] {
  const leaves = (node: SchemaNode, path: string[], groupHelp?: string): Setting[] => {
    const { properties, description: help, default: fallback } = node;
    if (!properties) return [{ path, help, groupHelp, fallback, control: controlOf(node, names) }];
    return Object.entries(properties).flatMap(([key, child]) =>
      leaves(child, [...path, key], help),
    );
  };
  return leaves(nodeSchema.parse(jsonSchema), []);
}

function controlOf(node: SchemaNode, names: Names): Control {
  if (node.enum) return { kind: "choice", options: node.enum };
  if (node.type === "boolean") return { kind: "switch" };
  if (node.additionalProperties?.type === "string") return { kind: "pairs" };
  const { type, reference = "", enum: options } = node.items ?? node;
  if (type !== "string" && type !== "number" && type !== "integer") return { kind: "yaml" };
  const suggestions = options ?? names[reference] ?? [];
  return { kind: "text", numeric: type !== "string", list: node.type === "array", suggestions };
}
