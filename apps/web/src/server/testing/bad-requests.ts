import { randomBytes } from "node:crypto";
import { type Definitions, type JsonSchema, shapeOf } from "../../features/reference/shape.ts";
import { type Furniture, fillPath } from "./furnish.ts";

/** Too long for a database index, even compressed. */
const LONG_TEXT = randomBytes(4000).toString("hex");
const badTexts = ["a\0b", "\ud800", "constructor", LONG_TEXT];
const badNumbers = [-1, 2 ** 31, 1e308];
const wrongTypes = [null, 0.5, "text", [[]], { toString: 1 }];
const badSegments = ["%E0", "%00", "%ED%A0%80", "..%2F..%2Fa", "9".repeat(30), "a@9999999999"];

const ZOD_WORDS = /Too (small|big)|Invalid \w+|Unrecognized key/;

interface Operation {
  parameters?: { name: string; in: string; required?: boolean; schema: JsonSchema }[];
  requestBody?: { content: Record<string, { schema?: JsonSchema }> };
}

export interface ApiDocument {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Definitions };
}

export interface BadRequest {
  path: string;
  body?: string;
}

/** Makes requests from a route's own description, each of them wrong in one place. */
export class Spoiler {
  /** Recipes share most of their settings, and each is tried once. */
  private readonly tried = new Set<string>();

  constructor(
    private readonly definitions: Definitions,
    private readonly furniture: Furniture,
  ) {}

  *requests(template: string, { parameters = [], requestBody }: Operation): Generator<BadRequest> {
    this.tried.clear();
    // Paging has a test of its own.
    const inQuery = parameters.filter(
      (it) => it.in === "query" && !/^(cursor|limit)$/.test(it.name),
    );
    const querySchema = {
      properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
      required: inQuery.filter(({ required }) => required).map(({ name }) => name),
    };
    const bodySchema = requestBody?.content["application/json"]?.schema;
    const good = {
      path: fillPath(template, this.furniture.ids),
      query: this.good(querySchema),
      body: bodySchema && this.good(bodySchema),
    };
    const request = (change: Partial<typeof good>): BadRequest => {
      const { path, query, body } = { ...good, ...change };
      const pairs = Object.entries(Object(query)).map(([name, value]) => [
        name,
        typeof value === "string" ? value : JSON.stringify(value),
      ]);
      return { path: `${path}?${new URLSearchParams(pairs)}`, body: JSON.stringify(body) };
    };

    for (const parameter of template.match(/\{\w+\}/g) ?? []) {
      for (const segment of badSegments) {
        yield request({ path: fillPath(template.replace(parameter, segment), this.furniture.ids) });
      }
    }
    for (const query of this.spoil(querySchema, good.query)) yield request({ query });
    if (bodySchema) for (const body of this.spoil(bodySchema, good.body)) yield request({ body });
  }

  private resolve(schema: JsonSchema): JsonSchema {
    return this.definitions[schema.$ref?.replace(/.*\//, "") ?? ""] ?? schema;
  }

  private good(given: JsonSchema, name = ""): unknown {
    const schema = this.resolve(given);
    const { properties, required = [], items, minimum } = schema;
    const [choice] = schema.anyOf ?? schema.oneOf ?? [];
    if (name in this.furniture.fields) return this.furniture.fields[name];
    if (schema.default !== undefined) return schema.default;
    if (choice) return this.good(choice);
    if (typeof items === "object") return [this.good(items)];
    if (properties) {
      const needed = Object.entries(properties).filter(
        ([key]) => required.includes(key) || key === "predictions",
      );
      return Object.fromEntries(needed.map(([key, field]) => [key, this.good(field, key)]));
    }
    const { sample } = shapeOf(schema, this.definitions);
    return sample === "…" ? "text" : Math.abs(minimum ?? Infinity) < 1e9 ? minimum : sample;
  }

  private *spoil(given: JsonSchema, good: unknown, depth = 0): Generator<unknown> {
    const schema = this.resolve(given);
    const { properties, items, additionalProperties, type, maximum = Infinity } = schema;
    const choices = schema.anyOf ?? schema.oneOf;
    if (depth > 6 || schema.enum || schema.const !== undefined) return;
    if (choices) {
      for (const choice of choices) yield* this.spoil(choice, this.good(choice), depth);
    } else if (properties) {
      for (const [name, field] of Object.entries(properties)) {
        const key = JSON.stringify([name, field], (part, value) =>
          part === "description" || part === "default" ? undefined : value,
        );
        if (this.tried.has(key)) continue;
        this.tried.add(key);
        const values = [...this.spoil(field, this.good(field, name), depth + 1)];
        if (depth === 0) values.push("", [[]]);
        for (const value of values) yield { ...Object(good), [name]: value };
      }
    } else if (typeof items === "object") {
      yield [];
      for (const item of this.spoil(items, Object(good)[0], depth + 1)) yield [item];
    } else if (typeof additionalProperties === "object") {
      for (const key of badTexts) yield { [key]: this.good(additionalProperties) };
    } else if (type === "string") {
      yield* badTexts;
    } else if (type === "integer" || type === "number") {
      yield* maximum < 2 ** 31 ? [maximum + 1] : badNumbers;
    } else if (type === undefined) {
      yield* [...wrongTypes, ...badTexts];
    }
  }
}

/** What is wrong with an answer to a bad request, if anything. */
export async function faultIn(response: Response): Promise<string | undefined> {
  if (response.ok) return void (await response.body?.cancel());
  const { message, problems, jsonrpc, error } = await response.json();
  // MCP has a form of its own for errors.
  if (jsonrpc) return response.status < 500 && error.message ? undefined : JSON.stringify(error);
  if (response.status === 503 && /worker/.test(message)) return undefined;
  if (ZOD_WORDS.test(message)) return `in zod's words: ${message}`;
  const namesCause = response.status === 400 ? problems?.length > 0 : Boolean(message);
  return response.status < 500 && namesCause ? undefined : `${response.status} ${message}`;
}
