import { InputError, type Problem, sum, unknownValue } from "../../common/index.ts";
import { isEmptyCheck } from "../sites/check.ts";
import { textsIn } from "../sites/request.ts";
import { namesIn, syntaxErrorIn } from "../state/query.ts";
import { type SuiteTask, stateRequestOf } from "./task.ts";
import { placeholdersIn, placeholdersOf, type Scalar, valueNameOf } from "./values.ts";

/** Each task is stored with the suite's own values, and a placeholder may stand for a long text. */
const MOST_CHARACTERS = 10_000_000;
const MOST_VALUES = 200;
const MOST_PROBLEMS = 20;

export function refuseSize(size: number): void {
  if (size <= MOST_CHARACTERS) return;
  throw InputError.at(
    "tasks",
    `pass the limit of ${MOST_CHARACTERS} characters, each with the shared values and files, and its placeholders filled in. Split the suite.`,
  );
}

/** Each use of a placeholder, under its field. */
function usesOf(task: SuiteTask, place: string): [field: string, names: string[]][] {
  const { state: _, answer, ...page } = task.check ?? {};
  const templates = {
    reset: task.reset,
    state: stateRequestOf(task),
    [`${place}.start`]: task.start,
    [`${place}.instruction`]: task.instruction,
    [`${place}.testInstruction`]: task.testInstruction,
    [`${place}.check`]: [
      page,
      Object.keys(page.fields ?? {}),
      typeof answer === "string" && answer,
    ],
    [`${place}.solution`]: task.solution,
  };
  return Object.entries(templates).map(([field, texts]) => [
    field,
    textsIn(texts).flatMap(placeholdersIn),
  ]);
}

/** Each query under its field, with the variables that have been drawn when it runs. */
function* queriesOf(task: SuiteTask, place: string): Generator<[string, string, string[]]> {
  const { values, check: { state, answer } = {}, mayChange = [] } = task;
  const known = ["seed", ...Object.keys(values).filter((name) => !isQueried(task, name))];
  for (const [name, value] of Object.entries(values)) {
    if (!("query" in value)) continue;
    const field = `${place}.values.${name}`;
    yield [field, value.query, [...known]];
    if (value.absent && "query" in value.absent) yield [field, value.absent.query, [...known]];
    known.push(name);
  }
  if (typeof answer === "object") yield [`${place}.check.answer`, answer.query, [...known]];
  known.push("before");
  for (const query of [state ?? []].flat()) yield [`${place}.check.state`, query, known];
  for (const rule of mayChange)
    yield [`${place}.mayChange`, typeof rule === "string" ? rule : rule.records, known];
}

const isQueried = ({ values }: SuiteTask, name: string): boolean => "query" in (values[name] ?? {});

function* queryProblemsOf(task: SuiteTask, place: string): Generator<Problem> {
  for (const [field, query, known] of queriesOf(task, place)) {
    if (!task.state) yield { field, message: "has a query, which needs the suite's `state`." };
    const error = syntaxErrorIn(query);
    if (error) {
      yield { field, message: `is not valid JSONata: ${error}.` };
      continue;
    }
    const { called, read } = namesIn(query);
    for (const name of called)
      if (Object.hasOwn(task.values, name))
        yield { field, message: `calls $${name}, which the value "${name}" hides. Rename that.` };
    for (const name of [...read].filter((each) => !known.includes(each)))
      yield {
        field,
        message: Object.hasOwn(task.values, name)
          ? `uses $${name}, which is not drawn yet. List that value first.`
          : unknownValue("variable", name, known),
      };
  }
}

function* goalProblemsOf(task: SuiteTask, place: string): Generator<Problem> {
  const { state, answer, ...page } = task.check ?? {};
  const isEmpty = state === undefined && answer === undefined && isEmptyCheck(page);
  if (task.giveUp && (!isEmpty || task.mayChange))
    yield { field: `${place}.giveUp`, message: "goes with neither `check` nor `mayChange`." };
  if (!task.giveUp && isEmpty)
    yield {
      field: `${place}.check`,
      message: "needs urlIncludes, textVisible, fields or download, or textAbsent, state or answer",
    };
  if (state !== undefined && !task.mayChange)
    yield {
      field: `${place}.mayChange`,
      message: 'is missing. List queries for the records that may change, or "$" for all.',
    };
  if (task.state && Object.hasOwn(task.values, "before"))
    yield { field: `${place}.values.before`, message: "this name is the starting state's." };
}

/** JSON's numbers are rounded before they are seen here. */
const isRounded = (value: Scalar): boolean =>
  typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
const ROUNDED = "so long a number loses digits. Put it in quotes.";

function* problemsOf(tasks: readonly SuiteTask[], sharedSize: number): Generator<Problem> {
  let size = sharedSize;
  for (const [index, task] of tasks.entries()) {
    const place = `tasks[${index}]`;
    if (tasks.findIndex(({ name }) => name === task.name) < index)
      yield { field: `${place}.name`, message: "an earlier task has this name." };
    if (Object.values(task.check?.fields ?? {}).some(isRounded))
      yield { field: `${place}.check.fields`, message: ROUNDED };

    if (Object.keys(task.values).length > MOST_VALUES)
      throw InputError.at(
        `${place}.values`,
        `pass the limit of ${MOST_VALUES}, with the shared ones.`,
      );
    yield* goalProblemsOf(task, place);
    yield* queryProblemsOf(task, place);

    const longest = new Map<string, number>();
    for (const [key, value] of Object.entries(task.values)) {
      if ("query" in value) longest.set(key, 0);
      else
        for (const [name, choices] of placeholdersOf(key, value)) {
          if (choices.some(isRounded)) yield { field: `${place}.values.${key}`, message: ROUNDED };
          longest.set(name, Math.max(...choices.map((choice) => String(choice).length)));
        }
    }
    longest.set("seed", 0);
    for (const [field, names] of usesOf(task, place)) {
      size += sum(names.map((name) => longest.get(name) ?? 0));
      for (const name of new Set(names)) {
        if (!isQueried(task, valueNameOf(name))) {
          if (!longest.has(name))
            yield { field, message: unknownValue("placeholder", name, [...longest.keys()]) };
        } else if (field === "reset" || field === "state")
          yield { field, message: `is sent before {${name}} can be drawn from the state.` };
      }
    }
  }
  refuseSize(size);
}

/** Throws `InputError` for what the tasks' schema cannot see. `sharedSize` is in characters. */
export function requireSound(tasks: readonly SuiteTask[], sharedSize: number): void {
  const problems: Problem[] = [];
  for (const problem of problemsOf(tasks, sharedSize))
    if (problems.push(problem) === MOST_PROBLEMS) break;
  if (problems.length > 0) throw new InputError(problems);
}
