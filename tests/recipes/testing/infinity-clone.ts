import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const PAGE = `<!doctype html><title>Pantry</title><ul></ul><script src="js/app.js"></script>`;

const SCRIPT = `
const state = JSON.parse(localStorage.getItem("state")) ?? {
  year: new Date().getFullYear(),
  jars: ["Rice", "Salt", "Tea"].map((name, id) => ({ id, name, full: false })),
};
function button(text, change) {
  const onclick = () => (change(), save());
  return Object.assign(document.createElement("button"), { textContent: text, onclick });
}
function save() {
  localStorage.setItem("state", JSON.stringify(state));
  fetch("/api/state", { method: "PUT", body: JSON.stringify(state) });
  document.querySelector("ul").replaceChildren(
    ...state.jars.flatMap((jar, index) => [
      button("Fill " + jar.name, () => (jar.full = true)),
      button("Discard " + jar.name, () => confirm("Discard it?") && state.jars.splice(index, 1)),
    ]),
  );
}
new EventSource("/api/events");
save();`;

const checker = (condition, message = '"It is not so."') => `
import os, requests

def verify(url):
    state = requests.get(f"{url}/api/state").json()
    jars = {jar["name"]: jar for jar in state["jars"]}
    print("Checkers print as they please")
    return ${condition}, ${message}
`;

/** With no action it returns before it looks at the date. */
const DATED = `
from datetime import date

def verify(url):
    label = None
    if label is None:
        return False, "It has no label."
    return label == date.today().isoformat(), "It has another date."
`;

const graded = [
  ["task_e1", "easy", "Fill the rice jar.", checker('jars["Rice"]["full"]')],
  [
    "task_m1",
    "medium",
    "Discard the salt.",
    checker('"Salt" not in jars', "f'{sorted(os.environ)}'"),
  ],
  ["task_h1", "hard", "Keep the tea.", checker('"Tea" in jars')],
  ["task_h2", "hard", "Label it with today.", DATED],
  ["task_h3", "hard", "Move on from 2030.", checker('state["year"] > 2030')],
  ["task_h4", "hard", "Mend it.", "def verify(:"],
];
const functional = [["task_1", undefined, "Press Fill Tea.", checker('jars["Tea"]["full"]')]];

function taskFiles(set, tasks) {
  const listed = tasks.map(([id, difficulty, instruction]) => ({
    ...{ id, difficulty, instruction },
    verify: `${set}/${id}.py`,
  }));
  const checkers = tasks.map(([id, , , source]) => [`${set}/${id}.py`, source]);
  return { [`${set}.json`]: JSON.stringify(listed), ...Object.fromEntries(checkers) };
}

/** Writes a small app of our own, `pantry`, in the layout of WebArena-Infinity. */
export function writeClone(folder) {
  const files = {
    "index.html": PAGE,
    "js/app.js": SCRIPT,
    "results/run.js": "// A report of an earlier run",
    ...taskFiles("real-tasks", graded),
    ...taskFiles("function-tasks", functional),
  };
  for (const [path, contents] of Object.entries(files)) {
    const file = join(folder, "apps", "pantry", path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, contents);
  }
}
