import { expect, it } from "vitest";
import { dialectOfBase } from "./vlm.ts";

it.each([
  ["Qwen/Qwen2.5-VL-7B-Instruct", "qwen2.5-vl"],
  ["/models/Qwen2___5-VL-7B-Instruct", "qwen2.5-vl"],
  ["Qwen/Qwen3-VL-8B-Instruct", "qwen3-vl"],
  ["Qwen/Qwen3.5-9B", "qwen3.5"],
  ["ByteDance-Seed/UI-TARS-1.5-7B", "ui-tars-1.5"],
  ["HuggingFaceTB/SmolVLM-256M-Instruct", "qwen2-vl"],
])("%s writes %s", (base, dialect) => {
  expect(dialectOfBase(base)).toBe(dialect);
});
