import { z } from "zod";
import type { Dialect, Repairs, Statement, ToolCall } from "../dialect.ts";
import type { Space } from "../space.ts";
import { jsonPoints, parseJson } from "../syntax/json.ts";

/** JSON on one line, so no typed text can end a call early. */
const CALL = /^<tool_call>\n(\{.*\})\n<\/tool_call>$/gm;
const GIVES_UP = /^\W*IMPOSSIBLE\b\W*/;

const callSchema = z.object({
  name: z.string(),
  arguments: z.record(z.string(), z.unknown()),
  id: z.string().optional(),
  signature: z.string().optional(),
});

const HELP = `Use the computer tool, one action at a time: you get a screenshot after each. No key or mouse button can be held down, and there is no address bar.
When the task is complete, call no tool, and write the answer if one was asked for. If it cannot be done, call no tool, and write IMPOSSIBLE and why.`;

/** A call that an API returned apart from the text, as it is kept in a model's output. */
export function writeToolCall(call: ToolCall): string {
  // A regular expression ends a line at these two as well.
  const json = JSON.stringify(call).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
  return `<tool_call>\n${json}\n</tool_call>`;
}

/** A provider wants a person to confirm this action. Nobody is asked, so the agent stops. */
export function unconfirmed(reason: string): Statement {
  const answer = `The provider asks for a person's confirmation. ${reason}`.trim();
  return { type: "finish", value: "impossible", answer };
}

interface ComputerTool {
  space: Space;
  /** The calls that only ask for a screenshot. */
  looks: readonly string[];
  /** The call that the first screenshot answers. Without one, it comes with the task. */
  opening?: ToolCall;
  read(call: ToolCall, repairs: Repairs): Statement;
}

/** The dialect of a provider's own computer-use tool. An answer without a call ends the task. */
export function toolDialect({ space, looks, opening, read }: ComputerTool): Dialect {
  const split = (output: string, repairs: Repairs): { text: string; call?: ToolCall } => {
    const calls = [...output.matchAll(CALL)].map(
      ([, json = ""]): ToolCall =>
        callSchema.safeParse(parseJson(json, repairs)).data ?? { name: "", arguments: {} },
    );
    const acting = calls.filter(({ name }) => !looks.includes(name));
    if (acting.length > 1) repairs.add("took the first of several actions");
    const call = acting[0] ?? calls[0];
    // Only the first of an answer's calls is signed.
    const signature = calls[0]?.signature;
    return { text: output.replace(CALL, "").trim(), call: call && { ...call, signature } };
  };

  return {
    space,
    points: jsonPoints("point", () => undefined),
    earlierScreenshots: 4,
    tool: { opening, split: (output) => split(output, new Set()) },
    actions: {
      help: HELP,
      write: () => undefined,
      read(output, repairs) {
        const { text, call } = split(output, repairs);
        if (!call) {
          const value = GIVES_UP.test(text) ? "impossible" : "done";
          return { type: "finish", value, answer: text.replace(GIVES_UP, "") };
        }
        if (looks.includes(call.name)) {
          repairs.add("took a request for a screenshot as a wait");
          return { type: "wait", value: "" };
        }
        const statement = read(call, repairs);
        return statement.at ? { description: text, ...statement } : statement;
      },
    },
  };
}
