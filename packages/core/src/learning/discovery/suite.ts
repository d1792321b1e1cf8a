import { Random, wordsOf } from "../../common/index.ts";
import type { OwnSuite } from "../../environments/index.ts";
import type { Discovery, TaskDraft } from "./discovery.ts";
import type { MapSkill } from "./map.ts";

const LONGEST_NAME = 42;
const LEAST_STEPS = 20;

const slugOf = (text: string): string =>
  wordsOf(text.normalize("NFKD").replace(/[^\x20-\x7e]/g, ""))
    .join("-")
    .slice(0, LONGEST_NAME) || "app";

/** A run's name may hold what a suite's cannot. Two such names must not give one suite. */
export function suiteNameFor(run: string): string {
  const slug = slugOf(run);
  return `${slug}${slug === run ? "" : `-${new Random(run).below(10_000)}`}-discovered`;
}

/** Ways to ask for a task, from its skill's name and its fields'. The first is the plainest. */
export function templatesOf({ record, entries }: TaskDraft, { name, kind }: MapSkill): string[] {
  const [, action = "", subject] = name.replace(/[{}]/g, "").match(/^(.*?)(?: \((.*)\))?$/s) ?? [];
  const small = (text: string): string =>
    text.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());
  const all = (format: (field: string, value: string) => string, quote = '"'): string =>
    entries
      .map(({ placeholder, field }) => {
        const value = `${quote}{${placeholder}}${quote}`;
        return field ? format(field.replace(/[{}]/g, ""), value) : `to ${value}`;
      })
      .join(" and ");
  const isEdit = kind === "change" && entries.some(({ field }) => field);
  const asked = (quote: string): string =>
    isEdit
      ? `Set ${all((field, value) => `${field} to ${value}`, quote)}`
      : `${action} ${all((field, value) => `with ${field} ${value}`, quote)}`.trim();
  const where = subject ? ` in ${subject}` : "";
  if (!record)
    return [
      `${asked('"')}${where}`,
      `Please ${small(asked(""))}.`,
      `Could you ${small(asked('"'))}?`,
    ];
  return [
    `${asked('"')} for "{${record}}"${where}`,
    `For {${record}}${where}, please ${small(asked(""))}.`,
    `Find "{${record}}" and ${small(asked('"'))}.`,
  ];
}

/** The suite of a discovery's tasks. A third of each task's wordings is kept for testing. */
export function suiteOf({ map, drafts, setting }: Discovery, name: string): OwnSuite {
  const start = map.start.replace(/[{}]/g, encodeURIComponent);
  const tasks = drafts.flatMap((draft, index) => {
    const skill = map.skills.find(({ id }) => id === draft.skill);
    if (!skill) return [];
    const wordings = [...templatesOf(draft, skill), ...draft.wordings];
    const nth = drafts.slice(0, index).filter((other) => other.skill === draft.skill).length;
    return {
      name: `${slugOf(skill.name)}-${skill.id}${nth > 0 ? `.${nth}` : ""}`,
      start,
      instruction: wordings.filter((_, place) => place % 3 !== 2),
      testInstruction: wordings.filter((_, place) => place % 3 === 2),
      ...draft.task,
    };
  });
  const maxSteps = Math.max(LEAST_STEPS, ...tasks.map(({ solution = [] }) => solution.length + 10));
  return { name, ...setting, parallel: 1, maxSteps, values: {}, tasks };
}
