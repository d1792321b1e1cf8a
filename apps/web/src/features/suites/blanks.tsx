import type { Problem } from "@tandem/core/common";
import type { ReactNode } from "react";
import { problemsAt } from "#ui/field.tsx";
import { label as capitalised } from "#ui/format.ts";
import { TextField } from "#ui/text-field.tsx";
import type { Texts } from "./draft.ts";

interface Blank {
  /** Its path in the suite's file. */
  key: string;
  label: string;
  help?: string;
  example?: string;
  multiline?: boolean;
  /** What a further box is called, where the blank takes several. */
  another?: string;
}

export const suiteBlanks: Blank[] = [
  { key: "name", label: "Name", example: "shop" },
  { key: "site", label: "Site" },
  {
    key: "reset",
    label: "Reset URL",
    help: "Optional. Opened before each episode. Or a request: {method: POST, url: /reset}",
    example: "/test/reset",
  },
  {
    key: "state",
    label: "State",
    help: "Optional. A request that answers with the data as JSON, by which tasks are then judged.",
    example: "url: /test/state\nignore: [updatedAt]",
    multiline: true,
  },
  { key: "maxSteps", label: "Step limit", help: "The most actions in an episode.", example: "20" },
  {
    key: "forbidden.controls",
    label: "Forbidden controls",
    help: "A part of their text, one a line.",
    example: "Sign out",
    multiline: true,
  },
  {
    key: "forbidden.urls",
    label: "Forbidden URLs",
    help: "A part of them, one a line.",
    example: "/admin",
    multiline: true,
  },
  {
    key: "parallel",
    label: "Episodes at once",
    help: "Above 1 only if they cannot disturb each other.",
    example: "1",
  },
  {
    key: "values",
    label: "Shared values",
    help: "Optional. As a task's values, for all tasks.",
    multiline: true,
  },
  {
    key: "files",
    label: "Files to upload",
    help: "Optional. Name and contents, one a line.",
    example: "note.txt: Lunch 9.80",
    multiline: true,
  },
];

export const taskBlanks: Blank[] = [
  { key: "name", label: "Task name", example: "reorder" },
  { key: "start", label: "Start URL", example: "/products" },
  {
    key: "instruction",
    label: "Instruction",
    help: "With {placeholders}. Each seed takes one of its wordings.",
    example: "Reorder {quantity} {product}.",
    multiline: true,
    another: "wording",
  },
  {
    key: "values",
    label: "Values",
    help: "A list, a range or a pattern for each placeholder.",
    example: "product: [Bolts, Chains]\nquantity: {from: 1, to: 99}\ncode: {pattern: '^^-###'}",
    multiline: true,
  },
  {
    key: "check.textVisible",
    label: "Done when this text is visible",
    help: "One text a line.",
    example: "{product}: {quantity} on order",
    multiline: true,
  },
  {
    key: "check.fields",
    label: "And these fields hold",
    help: "Label and value, one a line.",
    example: "Quantity: '{quantity}'",
    multiline: true,
  },
  { key: "check.urlIncludes", label: "And the URL includes", example: "/orders" },
  {
    key: "check.download",
    label: "And a file is downloaded",
    example: "nameIncludes: .csv\ntextIncludes: '{product}'",
    multiline: true,
  },
  {
    key: "check.textAbsent",
    label: "And no such text shows",
    help: "One text a line.",
    multiline: true,
  },
];

/** A task's further blanks in a suite that has state. */
export const stateBlanks: Blank[] = [
  {
    key: "check.state",
    label: "And this query gives true",
    help: "JSONata. Values are variables, and $before is the state at the start.",
    example: "orders[id = $order.id].status = 'shipped'",
    multiline: true,
    another: "query",
  },
  {
    key: "mayChange",
    label: "What may change",
    help: "Queries for records. Any other change is harm.",
    example: "- records: orders[id = $order.id]\n  fields: [status]",
    multiline: true,
  },
  {
    key: "check.answer",
    label: "And the answer is",
    help: "A text in quotes, a number or a query.",
    example: "query: $count(orders)",
    multiline: true,
  },
  { key: "giveUp", label: "Always to be given up", help: "Write true, and leave the check empty." },
  {
    key: "testInstruction",
    label: "Kept for testing",
    help: "Optional. Only test seeds get these wordings.",
    multiline: true,
    another: "test wording",
  },
  {
    key: "solution",
    label: "Solution",
    help: "Optional. Steps with which the check is audited.",
    example: "- click: {role: link, name: Orders}",
    multiline: true,
  },
];

interface Properties {
  blanks: readonly Blank[];
  /** Leads each blank's key in a problem's field. */
  prefix?: string;
  texts: Texts;
  problems: readonly Problem[];
  suggestions?: Record<string, readonly string[]>;
  onChange(texts: Texts): void;
}

const GROWING = { rows: 2, spellCheck: false, className: "field-sizing-content min-h-14" };

export function Blanks({
  blanks,
  prefix = "",
  texts,
  problems,
  suggestions,
  onChange,
}: Properties): ReactNode {
  return (
    <div className="grid items-start gap-3 sm:grid-cols-2">
      {blanks.map(({ key, label, help, example, multiline, another }) => {
        const boxes = texts[key] ?? [""];
        return (
          <div key={key} className="flex flex-col gap-1.5">
            {boxes.map((value, index) => (
              <TextField
                key={index}
                {...(index === 0
                  ? { label, help, problems: problemsAt(problems, prefix + key) }
                  : { label: capitalised(`${another} ${index + 1}`), problems: [] })}
                {...(multiline ? GROWING : { suggestions: suggestions?.[key] })}
                placeholder={example}
                value={value}
                onChange={(text) => onChange({ ...texts, [key]: boxes.with(index, text) })}
              />
            ))}
            {another && (
              <button
                type="button"
                className="button h-6 self-start px-2 text-xs"
                onClick={() => onChange({ ...texts, [key]: [...boxes, ""] })}
              >
                Add a {another}
              </button>
            )}
          </div>
        );
      })}
    </div>
  );
}
