import { type Fields, isFields, Random, range } from "../../common/index.ts";
import { mapTexts, textsIn } from "../sites/request.ts";
import { type ExpectedAnswer, rivalsIn } from "../state/answer.ts";
import { unmetQuery } from "../state/judge.ts";
import { QueryError, select, type Variables } from "../state/query.ts";
import { absentValue } from "./absent.ts";
import { instantiate, listedValues, type TaskInstance } from "./instance.ts";
import { type Solution, type SolutionStep, solutionSchema } from "./solution.ts";
import type { SuiteTask } from "./task.ts";
import {
  drawValue,
  fillValues,
  isScalar,
  placeholdersIn,
  type QueriedValue,
  textsOf,
  valueNameOf,
} from "./values.ts";

/** Any this many seeds in a row have one on which a record is absent. */
export const ABSENT_EVERY = 6;
const MOST_REDRAWS = 20;

/** One seed of a task, with what it drew from the state. */
export interface DrawnTask extends TaskInstance {
  solution?: Solution;
  /** The state is already as the check asks, or is not asked about. */
  stateHolds: boolean;
}

async function choicesOf(query: string, state: unknown, variables: Variables): Promise<unknown[]> {
  const results = await select(query, state, variables);
  const choices = results.filter((each) => isScalar(each) || isFields(each));
  if (choices.length > 0) return choices;
  throw new QueryError(`The query \`${query}\` gave nothing, with seed ${variables.seed}.`);
}

/** The first seed, from this one on, whose record is absent. Nothing if it never is. */
function absentSeedFrom({ name, values }: SuiteTask, seed: number): number | undefined {
  if (!Object.values(values).some((value) => "query" in value && value.absent)) return undefined;
  const turn = (seed + new Random(name).below(ABSENT_EVERY)) % ABSENT_EVERY;
  return seed + ((ABSENT_EVERY - turn) % ABSENT_EVERY);
}

/** Later queries see the record that exists, even where an absent one then takes its place. */
async function drawValues(
  task: SuiteTask,
  seed: number,
  state: unknown,
): Promise<{ variables: Variables; choices: Map<string, unknown[]>; isAbsent: boolean }> {
  const variables = listedValues(task, seed);
  const choices = new Map<string, unknown[]>();
  const absences: (Required<QueriedValue> & { name: string })[] = [];
  for (const [name, value] of Object.entries(task.values)) {
    if (!("query" in value)) continue;
    const found = await choicesOf(value.query, state, variables);
    choices.set(name, found);
    variables[name] = new Random(seed, task.name, name).pick(found);
    if (value.absent) absences.push({ name, query: value.query, absent: value.absent });
  }
  if (absentSeedFrom(task, seed) !== seed) return { variables, choices, isAbsent: false };

  const random = new Random(seed, task.name, "absent");
  const { name, query, absent } = random.pick(absences);
  const candidates =
    "query" in absent
      ? random.shuffled(await choicesOf(absent.query, state, variables))
      : range(MOST_REDRAWS).map(() => drawValue(absent, random));
  const drawn = { name, query, real: variables[name], choices: choices.get(name) ?? [] };
  variables[name] = absentValue(drawn, candidates, state);
  return { variables, choices, isAbsent: true };
}

/** Only the state shows which parts a record has. */
function requireFilled(task: SuiteTask, values: Record<string, string>): void {
  const { start, instruction, testInstruction, solution } = task;
  const { state: _, answer, ...page } = task.check ?? {};
  const written = typeof answer === "string" && answer;
  const templates = textsIn([start, instruction, testInstruction, solution, page, written]);
  const unfilled = templates.flatMap(placeholdersIn).find((name) => !Object.hasOwn(values, name));
  if (unfilled === undefined) return;
  const known = Object.keys(values).filter((name) => valueNameOf(name) === valueNameOf(unfilled));
  throw new QueryError(
    `{${unfilled}} has no text or number with seed ${values.seed}. Its query gave {${known.join("}, {")}}.`,
  );
}

/** Differs from it, and is of the same sort. */
function spoiled(value: unknown): unknown {
  if (typeof value === "boolean") return !value;
  if (typeof value === "number") return value + 1;
  if (typeof value !== "string") return value;
  const next = value.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 1) % 10));
  return next === value ? `${value.slice(0, -1)}${/x$/i.test(value) ? "y" : "x"}` : next;
}

function solutionOf(
  task: SuiteTask,
  template: SolutionStep[],
  { values, goal }: TaskInstance,
  choices: ReadonlyMap<string, unknown[]>,
): Solution {
  const stepsWith = (change: Variables): SolutionStep[] => {
    const texts = textsOf({ ...goal.variables, ...change });
    return solutionSchema.parse(mapTexts(template, (text) => fillValues(text, texts)));
  };
  const steps = stepsWith({});
  const answer = goal.answer?.values.join(", ");
  const mistakes: Solution["mistakes"] = [];
  // Another record may have the same answer, so a mere question is only answered wrongly.
  const isQuestion = answer !== undefined && goal.queries.length === 0;
  const used = new Set(textsIn(template).flatMap(placeholdersIn).map(valueNameOf));
  for (const [name, value] of Object.entries(task.values)) {
    if (goal.givesUp || isQuestion || !used.has(name)) continue;
    const random = new Random(String(values.seed), task.name, name, "mistake");
    const others = range(MOST_REDRAWS).map(() =>
      "query" in value ? random.pick(choices.get(name) ?? []) : drawValue(value, random),
    );
    const differs = (other: unknown): boolean =>
      JSON.stringify(stepsWith({ [name]: other })) !== JSON.stringify(steps);
    const other = [...others, spoiled(goal.variables[name])].find(differs);
    if (other !== undefined)
      mistakes.push({ fault: `another {${name}}`, steps: stepsWith({ [name]: other }), answer });
  }
  if (goal.answer && !goal.givesUp) {
    const [right] = goal.answer.values;
    const wrong = goal.answer.rivals[0] ?? String(spoiled(right));
    const silent = steps.filter((step) => step.answer === undefined);
    mistakes.push({ fault: "a wrong answer", steps: silent, answer: wrong });
  }
  const wordings = [task.instruction].flat().map((wording) => fillValues(wording, values));
  return { steps, answer, givesUp: goal.givesUp, wordings, mistakes };
}

async function answerOf(
  { check }: SuiteTask,
  { goal }: TaskInstance,
  state: unknown,
): Promise<ExpectedAnswer | undefined> {
  if (typeof check?.answer !== "object")
    return goal.answer && { ...goal.answer, rivals: rivalsIn(state ?? null, goal.answer.values) };
  const found = await choicesOf(check.answer.query, state, goal.variables);
  if (!found.every(isScalar))
    throw new QueryError(`The query \`${check.answer.query}\` must give texts or numbers.`);
  const values = [...new Set(found.map(String))];
  return { values, rivals: rivalsIn(state, values) };
}

/** One seed of a task, given the state after the reset, if its suite has one. Throws `QueryError`. */
export async function drawTask(
  task: SuiteTask,
  seed: number,
  origins: readonly string[],
  state?: Fields,
): Promise<DrawnTask> {
  const { variables, choices, isAbsent } = await drawValues(task, seed, state);
  const instance = instantiate(task, seed, origins, variables);
  requireFilled(task, instance.values);
  const { goal } = instance;
  goal.givesUp ||= isAbsent;
  goal.answer = goal.givesUp ? undefined : await answerOf(task, instance, state);
  const isAsked = state !== undefined && !goal.givesUp;
  const otherSeed = isAbsent ? seed + 1 : absentSeedFrom(task, seed);
  return {
    ...instance,
    solution: task.solution && {
      ...solutionOf(task, task.solution, instance, choices),
      otherSeed: task.giveUp ? undefined : otherSeed,
    },
    stateHolds: !isAsked || !(await unmetQuery(goal, { before: state, after: state })),
  };
}
