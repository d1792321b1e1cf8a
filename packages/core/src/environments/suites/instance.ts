import { Random } from "../../common/index.ts";
import { type Check, isEmptyCheck, mapCheck } from "../sites/check.ts";
import { mapTexts, type SiteRequest } from "../sites/request.ts";
import { webUrl } from "../sites/site.ts";
import type { Goal } from "../state/judge.ts";
import type { Variables } from "../state/query.ts";
import { FIRST_TEST_SEED } from "./seeds.ts";
import { type SuiteTask, stateRequestOf } from "./task.ts";
import { drawValue, fillValues, textsOf } from "./values.ts";

/** One seed of a task. */
export interface TaskInstance {
  instruction: string;
  /** By placeholder. */
  values: Record<string, string>;
  start: string;
  reset?: string | SiteRequest;
  state?: SiteRequest;
  /** Of the page. */
  check?: Check;
  goal: Goal;
}

/** Each value has a stream of its own, so adding one does not change what the others draw. */
export function listedValues({ name: task, values }: SuiteTask, seed: number): Variables {
  const drawn = Object.entries(values).flatMap(([name, value]) =>
    "query" in value ? [] : [[name, drawValue(value, new Random(seed, task, name))]],
  );
  return { seed, ...Object.fromEntries(drawn) };
}

/** Without `variables`, the placeholders of what is drawn from the state stay as they are. */
export function instantiate(
  task: SuiteTask,
  seed: number,
  origins: readonly string[],
  variables = listedValues(task, seed),
): TaskInstance {
  const values = textsOf(variables);
  const text = (template: string): string => fillValues(template, values);
  const url = (template: string): string => {
    const filled = fillValues(template, values, (value) =>
      encodeURIComponent(value.toWellFormed()),
    );
    return webUrl(filled, origins[0])?.href ?? filled;
  };
  const request = ({ method, headers = {}, body, ...rest }: SiteRequest): SiteRequest => ({
    url: url(rest.url),
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: Object.fromEntries(Object.entries(headers).map(([name, each]) => [name, text(each)])),
    body: mapTexts(body, text),
  });

  const { reset, testInstruction, check: { state: queries = [], answer, ...page } = {} } = task;
  const wordings = (seed >= FIRST_TEST_SEED && testInstruction) || task.instruction;
  const instruction = text(new Random(seed, task.name).pick([wordings].flat()));
  const state = stateRequestOf(task);
  const isWritten = answer !== undefined && typeof answer !== "object";
  return {
    instruction,
    values,
    start: url(task.start),
    reset: typeof reset === "string" ? url(reset) : reset && request(reset),
    state: state && request(state),
    check: isEmptyCheck(page)
      ? undefined
      : mapCheck({ ...page, textVisible: page.textVisible && [page.textVisible].flat() }, text),
    goal: {
      instruction,
      givesUp: task.giveUp ?? false,
      queries: [queries].flat(),
      variables,
      mayChange: task.mayChange ?? [],
      ignore: task.state?.ignore,
      secret: task.state?.secret,
      answer: isWritten ? { values: [text(String(answer))], rivals: [] } : undefined,
    },
  };
}
