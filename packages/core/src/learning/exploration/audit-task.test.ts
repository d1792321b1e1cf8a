import { expect, it } from "vitest";
import { drawTask, judgeGoal, parseTasks } from "../../environments/index.ts";
import { auditTask } from "./audit-task.ts";

const before = { notes: ["milk", "rent", "keys"].map((title, id) => ({ id, title })) };

/** A list of notes, each deleted by a click. `drift` is what the state gains by itself. */
function notebook(change, drift) {
  const job = {
    name: "delete",
    instruction: "Delete {note}",
    values: { note: { query: "notes.title", absent: ["cake"] } },
    check: { state: "$not($note in notes.title)" },
    mayChange: ["notes[title = $note]"],
    solution: [{ click: { name: "{note}", orGiveUp: true } }],
  };
  const [task] = parseTasks({ tasks: [{ ...job, ...change }] });
  let drawn;
  let notes;
  const screen = () => ({ elements: notes.map(({ title }) => ({ id: title, text: title })) });
  return {
    async reset(_, seed) {
      drawn = await drawTask(task, seed, [], before);
      notes = before.notes;
      return { instruction: drawn.instruction, screen: screen(), solution: drawn.solution };
    },
    async step({ element }) {
      notes = notes.filter(({ title }) => title !== element);
      return { screen: screen() };
    },
    judge(finish) {
      const states = { before, after: { notes, ...drift } };
      return judgeGoal(drawn.goal, { finish, pagePasses: true, states });
    },
  };
}

const anyNote = { check: { state: "$count(notes) < $count($before.notes)" }, mayChange: ["notes"] };
const lost = { solution: [{ click: { name: "Bin" } }] };
const question = { check: { answer: 3 }, mayChange: undefined, values: { note: ["milk"] } };

it.each([
  ["a sound checker", notebook(), "passed passed passed", "gives up where the record is absent"],
  ["one that takes any record", notebook(anyNote), "passed passed failed", "another {note}"],
  ["a solution that gets lost", notebook(lost), "passed failed untested", "Nothing on the screen"],
  ["a state that drifts", notebook({}, { clock: 1 }), "failed failed untested", "with no action"],
  [
    "a question",
    notebook({ ...question, solution: [{ answer: "3" }] }),
    "passed passed passed",
    "a wrong answer",
  ],
])("audits %s", async (_, environment, verdicts, note) => {
  const findings = await auditTask(environment, "delete", true);
  expect(findings.map(({ verdict }) => verdict).join(" ")).toBe(verdicts);
  expect(JSON.stringify(findings)).toContain(note);
});
