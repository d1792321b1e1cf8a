import { z } from "zod";
import type { Case, Ruling } from "../../agents/index.ts";
import { actionKey } from "../../gui/index.ts";
import type { Repairs } from "../dialects/dialect.ts";
import { withoutThoughts } from "../dialects/read.ts";
import { findObjects, type JsonObject } from "../dialects/syntax/json.ts";

const EXCERPT_CHARACTERS = 120;

const plainSchema = z.object({ right: z.boolean(), complete: z.boolean() });
const correctedSchema = plainSchema.extend({ correctionRight: z.boolean() });

/** A ruling becomes a label, so JSON that would need mending gives none. */
function wholeObjects(text: string): JsonObject[] {
  const repairs: Repairs = new Set();
  const objects = findObjects(text.replaceAll("```", ""), repairs);
  if (repairs.size > 0) throw new Error("The answer's JSON is malformed or cut off.");
  // Of a repeated field, an object holds only the last.
  const count = (field: string): number => text.split(new RegExp(`"${field}"\\s*:`)).length - 1;
  if (Object.keys(correctedSchema.shape).some((field) => count(field) > objects.length)) {
    throw new Error("The answer contradicts itself: it gives a field twice.");
  }
  return objects;
}

/** The ruling in a model's answer. Throws, with the reason, unless there is exactly one. */
export function readRuling(
  answer: string,
  { action, critique }: Pick<Case, "action" | "critique">,
): Ruling {
  const correction = critique?.correction;
  const rulings = wholeObjects(withoutThoughts(answer)).map((value): Ruling => {
    const parsed = (correction ? correctedSchema : plainSchema).safeParse(value);
    if (parsed.success) return parsed.data;
    const fields = parsed.error.issues.map(({ path }) => `"${path.join(".")}"`);
    throw new Error(`The answer lacks true or false for ${fields.join(", ")}.`);
  });
  const [ruling] = rulings;
  if (!ruling) {
    throw new Error(
      `The answer holds no JSON: ${JSON.stringify(answer.slice(0, EXCERPT_CHARACTERS))}`,
    );
  }
  if (rulings.some((other) => JSON.stringify(other) !== JSON.stringify(ruling))) {
    throw new Error("The answer contradicts itself: it gives different rulings.");
  }
  if (ruling.complete && !ruling.right && !ruling.correctionRight) {
    throw new Error("The answer contradicts itself: no action is right, yet the task is complete.");
  }
  if (
    correction &&
    actionKey(action) === actionKey(correction) &&
    ruling.right !== ruling.correctionRight
  ) {
    throw new Error("The answer contradicts itself: one action is both right and wrong.");
  }
  return ruling;
}
