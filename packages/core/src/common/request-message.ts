import type { z } from "zod";

export const TYPE_NAMES: Readonly<Record<string, string>> = {
  int: "a whole number",
  number: "a number",
  string: "text",
  boolean: "true or false",
  array: "a list",
  object: "a group of `name: value` settings",
  record: "a group of `name: value` pairs",
};

const FORMATS: Readonly<Record<string, string>> = {
  uuid: "an id, which is a UUID",
  url: "a URL",
  email: "an email address",
  datetime: "a time, such as 2030-01-31T12:00:00Z",
};

const oneOf = (values: readonly unknown[]): string =>
  `must be ${values.length > 1 ? "one of " : ""}${values.map(String).join(", ")}.`;

function bound(origin: string, relation: string, limit: number | bigint): string {
  const figure = limit.toLocaleString("en-US", { maximumFractionDigits: 20 });
  if (origin !== "string" && origin !== "array") return `must be ${relation} ${figure}.`;
  if (relation === "at least" && limit === 1) return "must not be empty.";
  return `must have ${relation} ${figure} ${origin === "string" ? "characters" : "items"}.`;
}

/** What to say after a field's name, in place of zod's words. It never repeats the value, which may be a secret. */
export function requestMessage(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type":
      if (issue.input === undefined) return "is missing.";
      return `must be ${TYPE_NAMES[issue.expected] ?? `a ${issue.expected}`}.`;
    case "too_small":
      return bound(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum);
    case "too_big":
      return bound(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum);
    case "not_multiple_of":
      return `must be a multiple of ${issue.divisor}.`;
    case "invalid_value":
      return oneOf(issue.values);
    case "invalid_format":
      if ("prefix" in issue) return `must start with ${issue.prefix}.`;
      return FORMATS[issue.format]
        ? `must be ${FORMATS[issue.format]}.`
        : "is not written in the form that it takes.";
    case "invalid_key":
      return `this name ${issue.issues[0]?.message ?? "is not valid."}`;
    case "invalid_union":
      if (issue.input === undefined) return "is missing.";
      return Array.isArray(issue.options)
        ? oneOf(issue.options)
        : "has none of the forms that it may take.";
    case "unrecognized_keys":
      return `takes no ${issue.keys.join(" or ")}.`;
    default:
      return "is not valid.";
  }
}
