import { wordsOf } from "../../common/index.ts";
import { actionValue, type Element, hasState } from "../../gui/index.ts";
import { isSuccess, type ReadEpisode, type Use } from "./uses.ts";

/** A longer text is a page's content, and not a control's name. */
const MOST_NAME_WORDS = 5;
const MOST_HINT_WORDS = 2;
const FEWEST_LIKE_ROWS = 3;
const choiceRoles = new Set(["checkbox", "radio", "switch", "option", "slider", "combobox"]);

/** Whether it holds a value or a choice. */
export const isField = (element: Element): boolean =>
  hasState(element, "editable") ||
  element.options !== undefined ||
  choiceRoles.has(element.role ?? "");

function nameOf(element: Element): string {
  const { label, text, hints = [] } = element;
  // A field's own text is what it holds.
  const shown = isField(element) ? label : label || text;
  const name = wordsOf(shown).length > 0 ? shown : hints.slice(0, MOST_HINT_WORDS).join(" ");
  return name?.replace(/\s+/g, " ").replace(/^[^\p{L}\p{N}{]+|[^\p{L}\p{N}}]+$/gu, "") ?? "";
}

const holds = (words: readonly string[], part: readonly string[]): boolean =>
  part.length > 0 && part.every((word) => words.includes(word));

/** One of a list's or a table's like entries, which only their names tell apart. */
function isEntry({ element, observation: { screen } }: Use): boolean {
  if (element.group === undefined || element.row !== undefined) return false;
  if (hasState(element, "editable") || element.options) return false;
  const likes = (screen.elements ?? []).filter(
    ({ role, hints }) => role === element.role && hints?.join() === element.hints?.join(),
  );
  return new Set(likes.flatMap(({ group }) => group ?? [])).size >= FEWEST_LIKE_ROWS;
}

/** What was typed or chosen, and the data that changed. */
function valuesOf({ steps, changes = [] }: ReadEpisode): (string | undefined)[] {
  return [
    ...steps.map(({ action }) =>
      action?.type === "type" || action?.type === "select" ? actionValue(action) : undefined,
    ),
    ...changes.flatMap(({ title, fields }) => [
      title,
      ...fields.flatMap(({ before, after }) => [before, after]),
    ]),
  ];
}

/**
 * Gives the phrase for a used element, from one job's episodes. Nothing where its name is data:
 * a record, a drawn value or a secret.
 */
export function phraseWriter(episodes: readonly ReadEpisode[]): (use: Use) => string | undefined {
  const values = [...new Set(episodes.flatMap(valuesOf))].map(wordsOf);

  /** Some instructions have it and others not, and a success uses it only when asked. */
  function isDrawn(name: string): boolean {
    const words = wordsOf(name);
    const unasked = episodes.filter(({ instruction }) => !holds(wordsOf(instruction), words));
    const usesIt = ({ uses }: ReadEpisode): boolean =>
      uses.some(({ element }) => nameOf(element) === name);
    const varies = unasked.length > 0 && unasked.length < episodes.length;
    return varies && !unasked.filter(isSuccess).some(usesIt);
  }

  function isControlName(name: string): boolean {
    const words = wordsOf(name);
    if (words.length === 0 || words.length > MOST_NAME_WORDS || /\p{N}|\{\{/u.test(name))
      return false;
    return !values.some((value) => holds(words, value)) && !isDrawn(name);
  }

  const known = new Map<string, boolean>();
  return (use) => {
    const name = nameOf(use.element);
    if (!known.has(name)) known.set(name, isControlName(name));
    if (!known.get(name) || isEntry(use)) return undefined;
    // The role keeps a field's phrase from fitting its caption too.
    const { role = "" } = use.element;
    return role === "text" || wordsOf(name).includes(role) ? name : `${name} ${role}`.trim();
  };
}
