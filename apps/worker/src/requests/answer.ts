import { InputError, messageOf } from "@tandem/core/common";
import { DailyCapError } from "@tandem/core/llm";
import { isRequestName, type RequestName, requestSchemas } from "@tandem/core/serving";
import type { Reply, TakenRequest } from "@tandem/db";
import type { RequestContext } from "./context.ts";
import { answerers } from "./kinds/index.ts";

function dispatch<Name extends RequestName>(
  kind: Name,
  input: unknown,
  context: RequestContext,
): Promise<unknown> {
  return answerers[kind](requestSchemas[kind].input.parse(input), context);
}

export async function answer(
  { kind, input }: TakenRequest,
  context: RequestContext,
): Promise<Reply> {
  try {
    if (!isRequestName(kind)) throw new Error(`This worker cannot answer "${kind}". Upgrade it.`);
    return { status: "answered", output: await dispatch(kind, input, context) };
  } catch (error) {
    if (error instanceof DailyCapError) return { status: "capped", cap: error.cap };
    if (error instanceof InputError) return { status: "refused", problems: error.problems };
    context.logger.error({ err: error, kind }, "A request failed");
    return { status: "failed", message: messageOf(error) };
  }
}
