import { withoutThoughts } from "../dialects/read.ts";
import type { Chat } from "./chat.ts";

const LONGEST_NAME = 80;

/** A short name for what each list of steps does, or nothing where the reply is none. */
export async function nameSkills(
  chat: Chat,
  skills: readonly { steps: readonly string[]; effect: string }[],
): Promise<(string | undefined)[]> {
  const requests = skills.map(({ steps, effect }) => {
    const text = [
      `These steps were taken in a web app:\n${steps.map((step) => `- ${step}`).join("\n")}`,
      `Their effect: ${effect}`,
      'Name the job that they do in two to six words, in the imperative, such as "Archive an invoice". Leave out the particular record and values. Reply with the name alone.',
    ].join("\n\n");
    return { messages: [{ role: "user" as const, text }], count: 1, temperature: 0 };
  });
  return (await chat.complete(requests)).map(([{ text = "", cutOff = false } = {}]) => {
    const name = withoutThoughts(text)
      .trim()
      .replace(/^["*]+|["*.]+$/g, "");
    return name && !cutOff && name.length <= LONGEST_NAME && !name.includes("\n")
      ? name
      : undefined;
  });
}
