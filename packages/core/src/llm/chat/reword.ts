import { withoutThoughts } from "../dialects/read.ts";
import type { Chat } from "./chat.ts";

const LONGEST_WORDING = 300;

/** For each template, such as `Delete order {order}`, up to `count` other ways to ask for the same. */
export async function reword(
  chat: Chat,
  templates: readonly string[],
  count: number,
): Promise<string[][]> {
  const requests = templates.map((template) => {
    const others = templates.filter((other) => other !== template).map((other) => `- ${other}`);
    const text = [
      `People give an assistant this request for a web app:\n${template}`,
      `Write ${count} other ways in which they might ask for exactly the same, one a line and nothing else. Vary the words, their order and the tone. Keep every {placeholder} as it is, and add none.`,
      ...(others.length > 0
        ? [`None of them may mean one of these instead:\n${others.join("\n")}`]
        : []),
    ].join("\n\n");
    return { messages: [{ role: "user" as const, text }], count: 1, temperature: 0 };
  });
  return (await chat.complete(requests)).map(([{ text = "", cutOff = false } = {}]) =>
    withoutThoughts(text)
      .split("\n")
      .slice(0, cutOff ? -1 : undefined)
      .map((line) => line.replace(/^\s*(?:[-*]|\d+[.)])\s+/, "").trim())
      // A line that ends in a colon introduces the list.
      .filter((line) => line !== "" && !line.endsWith(":") && line.length <= LONGEST_WORDING)
      .slice(0, count),
  );
}
