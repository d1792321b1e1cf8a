import jsonata from "jsonata";
import { z } from "zod";
import { isFields, messageOf } from "../../common/index.ts";
import { EnvironmentError } from "../environment.ts";

/** These do not stop a slow regular expression or a huge text, so a worker asks in another process. */
const LIMITS = { timeout: 2_000, stack: 300, sequence: 1_000_000 };
/** JSONata's codes for a function that does not exist, and for its limits. No data causes these. */
const FAULTS = ["T1005", "T1006", "D1011", "D1012", "D2014", "D2015"];

/** What a query may use as `$name`. */
export type Variables = Record<string, unknown>;

/** A suite's query cannot be answered. */
export class QueryError extends EnvironmentError {}

/** The state is not as a query expects, which an agent can bring about. */
export class QueryMismatch extends QueryError {}

export const querySchema = z.string().trim().min(1).max(2_000);

/** Nothing for a valid query. Parsing runs none of it, so the web app may ask. */
export function syntaxErrorIn(query: string): string | undefined {
  try {
    jsonata(query);
    return undefined;
  } catch (error) {
    const place = isFields(error) && error.position ? `, at character ${error.position}` : "";
    return `${messageOf(error)}${place}`;
  }
}

/** The result has the state's own records in it, not copies. Undefined if nothing matches. */
export async function runQuery(
  query: string,
  state: unknown,
  variables: Variables,
): Promise<unknown> {
  try {
    return await jsonata(query, LIMITS).evaluate(state, variables);
  } catch (error) {
    const isFault = !isFields(error) || FAULTS.includes(String(error.code));
    const message = `The query \`${query}\` failed: ${messageOf(error)}`;
    throw isFault ? new QueryError(message) : new QueryMismatch(message);
  }
}

/** A query's results as a list. JSONata gives a single one bare. */
export async function select(
  query: string,
  state: unknown,
  variables: Variables,
): Promise<unknown[]> {
  return [(await runQuery(query, state, variables)) ?? []].flat();
}

/** The `$names` that a query calls, and those that it reads without having defined them. */
export function namesIn(query: string): { called: Set<string>; read: Set<string> } {
  const [called, read, defined] = [new Set<string>(), new Set<string>(), new Set(["", "$"])];
  const seen = new Set<unknown>();
  const nameOf = (node: unknown): string[] =>
    isFields(node) && node.type === "variable" ? [String(node.value)] : [];
  function walk(node: unknown): void {
    if (typeof node !== "object" || node === null || seen.has(node)) return;
    seen.add(node);
    for (const name of nameOf(node)) read.add(name);
    if (isFields(node)) {
      const parameters = [node.arguments].flat().flatMap(nameOf);
      const own = [
        ...(node.type === "bind" ? nameOf(node.lhs) : []),
        // A bare argument may be one of JSONata's functions, as in `$map(ids, $string)`.
        ...(node.type === "lambda" ? parameters : parameters.slice(1)),
        ...[node.focus, node.index, node.type === "index" && node.value],
      ];
      for (const name of own) if (typeof name === "string") defined.add(name);
      for (const name of nameOf(node.type === "apply" ? node.rhs : node.procedure))
        called.add(name);
    }
    Object.values(node).forEach(walk);
  }
  walk(jsonata(query).ast());
  return {
    called,
    read: new Set([...read].filter((name) => !defined.has(name) && !called.has(name))),
  };
}
