import { at, wordsOf } from "@tandem/core/common";
import { type Element, hasState, type Screen } from "@tandem/core/gui";
import { ordinal } from "@tandem/core/heuristics";
import { type Author, capitalised, captionOf, type Name } from "./author.ts";
import { click, grouped, heading, type Line, type Part } from "./page.ts";
import { adjectives, frames, kinds, notSending, nouns, sending, verbs } from "./wording.ts";

const ROLES = [
  "button",
  "button",
  "button",
  "link",
  "link",
  "link",
  "tab",
  "menuitem",
  "text",
  "image",
  "option",
];

/** One of several controls, by its name. A title or a near twin may have the same words. */
export function namedControl(author: Author): Part[] {
  const { random } = author;
  const role = random.pick(ROLES);
  const isCommand = author.chance(role === "button" || role === "image" ? 0.8 : 0.2);
  const draw = (): Name => {
    if (!isCommand) return author.thing();
    return author.chance(0.3) ? author.name(random.pick([sending, notSending])) : author.command();
  };
  const name = draw();
  const target = author.control(role, name);
  const others = author.some(0, 5, () => author.control(role, draw()));
  const hasTwin = author.chance(0.25);
  if (hasTwin) {
    const shared = name.length > 1 && author.chance(0.5) ? [random.pick(name)] : name;
    const more = shared === name || author.chance(0.5) ? author.name(nouns) : [];
    others.push(author.control(role, [...shared, ...more]));
  }
  const controls = random.shuffled([target, ...others]);
  const lines: Line[] = author.chance(0.6) ? [controls] : controls.map((control) => [control]);
  if (author.chance(0.2))
    lines.splice(random.below(2) * lines.length, 0, heading(author, captionOf(name)));

  const [verb = [], object] = name;
  const gaps = { name: author.said(name, !hasTwin), kind: author.kindOf(target) };
  let clause = author.fill(isCommand || author.chance(0.5) ? frames.press : frames.visit, gaps);
  if (isCommand && !hasTwin && author.chance(0.35))
    clause = author.fill(frames.perform, {
      verb: random.pick(verb),
      noun: object ? random.pick(object) : author.word(),
    });
  return [
    { lines, clause, actions: [click(target)] },
    ...(isCommand ? confirmation(author, name) : []),
  ];
}

/** The only control of its kind, or one of several by its place. The rest of the page is text. */
export function unnamedControl(author: Author): Part[] {
  const { random } = author;
  const [role = "", ...rest] = random.shuffled([
    "button",
    "link",
    "textbox",
    "checkbox",
    "radio",
    "tab",
  ]);
  const make = (own: string): Element => {
    if (own === "textbox")
      return author.element(own, { value: "", states: ["clickable", "editable"] });
    if (own !== "checkbox" && own !== "radio") return author.control(own, author.thing());
    return author.element(own, { label: captionOf(author.thing()), states: ["clickable"] });
  };
  const likes = author.some(1, author.chance(0.5) ? 1 : 5, () => ({ ...make(role), hints: [] }));
  const place = random.below(likes.length);
  const target = at(likes, place);
  const kind = [likes.length > 1 ? ordinal(place + 1) : [], author.kindOf(target)].flat().join(" ");
  const others = author.some(0, 3, (index) => [[make(at(rest, index))]]);
  const lines = random.shuffled([likes.map((like) => [like]), ...others]).flat();
  return [{ lines, clause: author.fill(frames.byKind, { kind }), actions: [click(target)] }];
}

/** A control of a recorded screen, by a name that no other there has. */
export function recordedControl(author: Author, { elements = [] }: Screen): Part | undefined {
  const nameOf = ({ text, label }: Element): string => text ?? label ?? "";
  const named = elements.filter((element) => {
    const words = wordsOf(nameOf(element));
    const isUsable =
      hasState(element, "clickable") &&
      !hasState(element, "covered") &&
      !hasState(element, "disabled");
    const isAlone = !elements.some(
      (other) =>
        other !== element && hasState(other, "clickable") && nameOf(other) === nameOf(element),
    );
    return (
      isUsable &&
      element.id &&
      element.value === undefined &&
      words.length > 0 &&
      words.length < 5 &&
      isAlone
    );
  });
  if (named.length === 0) return undefined;
  const target = author.random.pick(named);
  const name = author.quoted(nameOf(target));
  const kind = target.role && target.role in kinds ? author.kindOf(target) : undefined;
  return { lines: [], clause: author.fill(frames.press, { name, kind }), actions: [click(target)] };
}

/** A record of a list, and what to do with it: in its row, or on its own page. */
export function recordInList(author: Author): Part[] {
  const { random } = author;
  const style = random.pick(["button", "button", "link", "image", "image"]);
  const cell = random.pick(["cell", "text"]);
  const commands = author.some(1, 4, () => author.name(verbs));
  const command = random.pick(commands);
  const opens = author.chance(0.35);
  const inRows = opens ? author.some(0, 2, () => author.name(verbs)) : commands;
  const buttons = inRows.map((name) => author.control(style, name));
  const keyRole = opens || author.chance(0.3) ? random.pick(["link", cell]) : undefined;
  const keyOf = random.pick([
    () => author.value("person"),
    () => capitalised(author.madeUp()),
    () => captionOf(author.name(adjectives, nouns)),
    () => String(100 + random.below(9000)),
  ]);
  const details = author.some(0, 2, () => random.pick(["number", "phrase", "date"] as const));
  const rows = [...new Set(author.some(2, 5, keyOf))].map((key) => {
    const states = keyRole && keyRole !== "link" ? (["clickable"] as const) : [];
    const line = grouped(author, [
      author.element(keyRole ?? cell, { text: key, states: keyRole ? ["clickable"] : [] }),
      ...details.map((kind) =>
        author.element(cell, { text: author.value(kind), states: [...states] }),
      ),
      ...buttons.map((button) => ({ ...button, id: author.id(), row: key })),
    ]);
    return { key, line };
  });
  const { key, line } = random.pick(rows);
  const lines = rows.map((row) => row.line);
  const own = commands.map((name) => author.control(style, name));
  const target = at(opens ? own : line.slice(-commands.length), commands.indexOf(command));
  const gaps = {
    key: author.quoted(author.chance(0.15) ? key.toLowerCase() : key),
    noun: author.word(),
    verb: random.pick(at(command, 0)),
    name: author.said(command),
    kind: author.kindOf(target),
  };
  const clause = author.fill(frames.inRow, gaps);
  if (!opens)
    return [{ lines, clause, actions: [click(target)] }, ...confirmation(author, command)];
  const actions = [click(at(line, 0))];
  if (author.chance(0.3)) return [{ lines, clause: author.fill(frames.openRow, gaps), actions }];
  return [
    { lines, clause, actions },
    { lines: [heading(author, key), own], clause: "", actions: [click(target)], appears: "page" },
  ];
}

/** Now and then, a page asks before it does what it was told. */
function confirmation(author: Author, command: Name): Part[] {
  if (!author.chance(0.15)) return [];
  const yes = author.control(
    "button",
    author.random.pick([command, [["OK"]], [["yes"]], [["confirm"]]]),
  );
  const no = author.control("button", [[author.random.pick(["cancel", "no", "keep it"])]]);
  const question = author.element("text", {
    text: `${captionOf(command)} this ${author.word()}?`,
    hints: ["dialog"],
  });
  return [
    {
      lines: [[question], author.random.shuffled([yes, no])],
      clause: "",
      actions: [click(yes)],
      appears: "dialog",
    },
  ];
}
