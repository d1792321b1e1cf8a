import type { Dialect } from "./dialect.ts";
import { qwen3Vl } from "./qwen3-vl.ts";
import { xmlToolCall } from "./syntax/tool-call.ts";

export const qwen35: Dialect = { ...qwen3Vl, actions: xmlToolCall };
