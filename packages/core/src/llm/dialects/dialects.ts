import { anthropicComputer } from "./computer-use/anthropic.ts";
import { geminiComputer } from "./computer-use/gemini.ts";
import { openaiComputer } from "./computer-use/openai.ts";
import type { Dialect } from "./dialect.ts";
import { gemini } from "./gemini.ts";
import { qwen25Vl } from "./qwen2-5-vl.ts";
import { qwen2Vl } from "./qwen2-vl.ts";
import { qwen35 } from "./qwen3-5.ts";
import { qwen3Vl } from "./qwen3-vl.ts";
import { tandem } from "./tandem.ts";
import { uiTars } from "./ui-tars.ts";
import { uiTars15 } from "./ui-tars-1-5.ts";

export const dialects = {
  tandem,
  "qwen2-vl": qwen2Vl,
  "qwen2.5-vl": qwen25Vl,
  "qwen3-vl": qwen3Vl,
  "qwen3.5": qwen35,
  "ui-tars": uiTars,
  "ui-tars-1.5": uiTars15,
  gemini,
} satisfies Record<string, Dialect>;

export type DialectName = keyof typeof dialects;

export const dialectNames = Object.keys(dialects).filter(
  (name): name is DialectName => name in dialects,
);

/** With those of providers' computer-use tools, which only an endpoint's planner can have. */
export const promptDialects = {
  ...dialects,
  "openai-computer": openaiComputer,
  "anthropic-computer": anthropicComputer,
  "gemini-computer": geminiComputer,
} satisfies Record<string, Dialect>;

export type PromptDialectName = keyof typeof promptDialects;

export const promptDialectNames = Object.keys(promptDialects).filter(
  (name): name is PromptDialectName => name in promptDialects,
);
