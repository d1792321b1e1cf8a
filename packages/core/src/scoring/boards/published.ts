import { z } from "zod";
import type { Board } from "./board.ts";

const line = (most: number): z.ZodString =>
  z
    .string()
    .trim()
    .min(1, "must not be empty")
    .max(most, `must be at most ${most} characters long`)
    .refine((text) => !/\p{Cc}/u.test(text), "must be one line of plain text");

const RATE = "must be a rate from 0 to 1, such as 0.638";

/** A score that someone else reported. It stands beside a board, and never ranks. */
export const figureSchema = z.strictObject({
  name: line(100).describe("The agent or model."),
  value: z.number().min(0, RATE).max(1, RATE).describe("The board's metric, from 0 to 1."),
  source: line(300).describe("The paper, table or page that reports it."),
  url: z
    .url({ protocol: /^https?$/, error: "must be an address that starts with https:// or http://" })
    .max(2000)
    .nullable()
    .default(null),
  note: line(300).nullable().default(null).describe("How its setting differs from the board's."),
  trainedOnThese: z.boolean().nullable().default(null).describe("Null if the source does not say."),
});
export type Figure = z.infer<typeof figureSchema>;

const agentLab = {
  source: "AgentLab's reproducibility journal",
  url: "https://github.com/ServiceNow/AgentLab/blob/main/reproducibility_journal.csv",
  note: "Played in BrowserGym, under its protocol.",
  trainedOnThese: false,
};

/** The figures that a board starts with. */
export function knownFigures(board: Board): Figure[] {
  if (board.kind !== "suite" || board.suite !== "miniwob") return [];
  if (board.protocol !== "miniwob" || board.attempts > 1) return [];
  return [
    { name: "Claude 3.5 Sonnet", value: 0.698, ...agentLab },
    { name: "GPT-4o", value: 0.638, ...agentLab },
    { name: "GPT-4o mini", value: 0.566, ...agentLab },
  ];
}
