import { InputError, messageOf } from "@tandem/core/common";
import type { OwnSuite } from "@tandem/core/suites";
import { parse, stringify } from "yaml";

/** What the form's fields hold. A list has one item a line. */
export type Texts = Record<string, string>;

export interface SuiteDraft {
  suite: Texts;
  tasks: Texts[];
}

const joined = (items: string | string[] = []): string => [items].flat().join("\n");

function yamlOf(value: object = {}): string {
  const lines = Object.entries(value).map(([key, each]) => {
    const inline = stringify([each], { collectionStyle: "flow", lineWidth: 0 }).trim();
    return `${JSON.stringify(key).replace(/^"(\w+)"$/, "$1")}: ${inline.slice(1, -1).trim()}`;
  });
  return lines.join("\n");
}

export function draftOf(suite: OwnSuite): SuiteDraft {
  return {
    suite: {
      name: suite.name,
      site: suite.site,
      reset: suite.reset ?? "",
      maxSteps: String(suite.maxSteps),
      parallel: String(suite.parallel),
      "forbidden.controls": joined(suite.forbidden.controls),
      "forbidden.urls": joined(suite.forbidden.urls),
      values: yamlOf(suite.values),
    },
    tasks: suite.tasks.map(({ name, start, instruction, values, check }) => ({
      name,
      start,
      instruction: joined(instruction),
      values: yamlOf(values),
      "check.urlIncludes": check.urlIncludes ?? "",
      "check.textVisible": joined(check.textVisible),
      "check.fields": yamlOf(check.fields),
    })),
  };
}

/** Throws `InputError` under `field`. */
export function readYaml(text: string, field: string): unknown {
  try {
    return parse(text, { merge: true }) ?? undefined;
  } catch (error) {
    throw InputError.at(field, messageOf(error));
  }
}

function readerOf(
  texts: Texts,
  prefix = "",
): Record<"text" | "lines" | "yaml", (key: string) => unknown> {
  const text = (key: string): string | undefined => texts[key]?.trim() || undefined;
  return {
    text,
    lines: (key) => text(key)?.split(/\s*\n\s*/),
    yaml: (key) => readYaml(texts[key] ?? "", `${prefix}${key}`),
  };
}

/** The suite as its file would have it. The lab checks the rest. */
export function documentOf(draft: SuiteDraft): Record<string, unknown> {
  const { text, lines, yaml } = readerOf(draft.suite);
  return {
    ...Object.fromEntries(
      ["name", "site", "reset", "maxSteps", "parallel"].map((key) => [key, text(key)]),
    ),
    forbidden: { controls: lines("forbidden.controls"), urls: lines("forbidden.urls") },
    values: yaml("values"),
    tasks: draft.tasks.map((task, index) => {
      const { text, lines, yaml } = readerOf(task, `tasks[${index}].`);
      return {
        name: text("name"),
        start: text("start"),
        instruction: lines("instruction"),
        values: yaml("values"),
        check: {
          urlIncludes: text("check.urlIncludes"),
          textVisible: lines("check.textVisible"),
          fields: yaml("check.fields"),
        },
      };
    }),
  };
}
