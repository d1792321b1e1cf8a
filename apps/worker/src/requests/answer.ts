import { InputError, messageOf } from "@tandem/core/common";
import { DailyCapError } from "@tandem/core/endpoints";
import { isRequestName, type RequestName, requestSchemas } from "@tandem/core/requests";
import type { Reply, TakenRequest } from "@tandem/db";
import type { Desk } from "./desk.ts";
import { answerers } from "./kinds/index.ts";

function dispatch<Name extends RequestName>(
  kind: Name,
  input: unknown,
  desk: Desk,
): Promise<unknown> {
  return answerers[kind](requestSchemas[kind].input.parse(input), desk);
}

export async function answer({ kind, input }: TakenRequest, desk: Desk): Promise<Reply> {
  try {
    if (!isRequestName(kind)) throw new Error(`This worker cannot answer "${kind}". Upgrade it.`);
    return { status: "answered", output: await dispatch(kind, input, desk) };
  } catch (error) {
    if (error instanceof DailyCapError) return { status: "capped", cap: error.cap };
    if (error instanceof InputError) return { status: "refused", problems: error.problems };
    desk.logger.error({ err: error, kind }, "A request failed");
    return { status: "failed", message: messageOf(error) };
  }
}
