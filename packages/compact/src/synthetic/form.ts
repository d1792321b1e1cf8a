import { at } from "@tandem/core/common";
import type { Action, Element } from "@tandem/core/gui";
import { type Author, captionOf, type Name } from "./author.ts";
import { click, grouped, heading, type Line, type Part, withState } from "./page.ts";
import {
  fieldNames,
  frames,
  notSending,
  nouns,
  sending,
  type ValueKind,
  verbs,
} from "./wording.ts";

/** One question of a form, and how an instruction would answer it. */
interface Question extends Part {
  /** For an instruction that lists names with their values. */
  pair?: { name: string; value: string };
}

const VALUE_KINDS: readonly ValueKind[] = [
  "person",
  "person",
  "word",
  "word",
  "phrase",
  "number",
  "code",
  "code",
  "email",
  "date",
];

/** A field's caption is also a text before it, unless it is a placeholder or lies around the field. */
type Captioned = (field: Element) => Line;

function textField(author: Author, captioned: Captioned): Question {
  const kind = author.random.pick(VALUE_KINDS);
  const name = author.name(author.chance(0.85) ? fieldNames[kind] : nouns);
  const text = author.value(kind);
  const value = author.chance(0.15) ? author.value(kind) : "";
  const roles: Partial<Record<ValueKind, string>> = { number: "spinbutton", word: "searchbox" };
  const role = (author.chance(0.3) && roles[kind]) || "textbox";
  const labels = [captionOf(name)];
  if (kind === "code" && author.chance(0.2))
    labels.push(captionOf([[author.random.pick(["confirm", "repeat", "retype"])], ...name]));
  const fields = labels.map((label) =>
    author.element(role, { label, value, states: ["clickable", "editable"], colour: "#ffffff" }),
  );
  const pair = { name: author.said(name).replaceAll('"', ""), value: author.quoted(text) };
  if (author.chance(0.08)) pair.name = `"${captionOf(name)}"`;
  return {
    lines: fields.map(captioned),
    clause: author.fill(frames.type, pair),
    actions: fields.map(({ id }): Action => ({ type: "type", text, element: id })),
    pair,
  };
}

function choice(author: Author, captioned: Captioned): Question {
  const { random } = author;
  const name = author.name(random.pick([nouns, fieldNames.word]));
  const names = author.some(2, 5, () => author.thing());
  const chosen = random.pick(names);
  const options = names.map(captionOf);
  const text = captionOf(chosen);
  const other = author.chance(0.5) ? options.find((each) => each !== text) : undefined;
  const before = author.chance(0.1) ? text : other;
  const pair = { name: author.said(name).replaceAll('"', ""), value: author.said(chosen, false) };
  const clause = author.fill(frames.choose, { ...pair, noun: pair.name });
  if (author.chance(0.5)) {
    const radios = options.map((label) =>
      withState(
        author.element("radio", { label, states: ["clickable"] }),
        "checked",
        label === before,
      ),
    );
    const legend = author.some(0, 1, () => [author.element("text", { text: captionOf(name) })]);
    const actions = before === text ? [] : [click(at(radios, options.indexOf(text)))];
    return { lines: [...legend, ...radios.map((radio) => [radio])], clause, actions, pair };
  }
  const value = before ?? random.pick(["Select one", "--", "Please choose", "Any"]);
  const list = author.element("combobox", {
    label: author.chance(0.8) ? captionOf(name) : undefined,
    value,
    options: before ? options : [value, ...options],
    states: ["clickable"],
    colour: "#efefef",
  });
  const actions: Action[] = before === text ? [] : [{ type: "select", text, element: list.id }];
  return { lines: [captioned(list)], clause, actions, pair };
}

function checkboxes(author: Author): Question {
  const role = author.chance(0.9) ? "checkbox" : "switch";
  const clears = author.chance(0.15);
  const boxes = author.some(1, 5, (index) => {
    const name = author.chance(0.7) ? author.thing() : author.name(verbs, nouns);
    const isAsked = index === 0 || author.chance(0.3);
    const box = author.element(role, { label: captionOf(name), states: ["clickable"] });
    return {
      name,
      isAsked,
      box: withState(box, "checked", isAsked ? clears : author.chance(0.15)),
    };
  });
  const shown = author.random.shuffled(boxes);
  const name = author.listed(boxes.flatMap((each) => (each.isAsked ? author.said(each.name) : [])));
  return {
    lines: shown.map(({ box }) => [box]),
    clause: author.fill(clears ? frames.untick : frames.tick, { name }),
    actions: shown.flatMap(({ box, isAsked }) => (isAsked ? click(box) : [])),
  };
}

/** The clauses that ask for some answers, and then for the button. Some leave a name or the button unsaid. */
function request(
  author: Author,
  asked: readonly Question[],
  isWhole: boolean,
  button: Name,
  isOnlyButton: boolean,
): string {
  const { random } = author;
  const ordered = author.chance(0.75) ? asked : random.shuffled(asked);
  const pairs = ordered.flatMap(({ pair }) => pair ?? []);
  const rest = ordered.flatMap(({ pair, clause }) => (pair ? [] : clause));
  const verb = random.pick(at(button, 0)).toLowerCase();
  const endings = [
    author.fill(frames.press, { name: author.said(button, isOnlyButton), kind: "button" }),
    captionOf(button).toLowerCase(),
  ];
  if (isOnlyButton) endings.push(at(endings, 0), random.pick(frames.send), "");
  const ending = random.pick(endings);

  // Where every field is asked for, one value needs no name: it goes where no other does.
  const first = asked.find(({ actions }) => actions[0]?.type === "type")?.pair;
  const unnamed = isWhole && author.chance(0.35) ? first : undefined;
  const frame = random.pick(frames.pair);
  const listed = author.listed(
    pairs
      .filter((pair) => pair !== unnamed)
      .map((pair) => author.fill(author.chance(0.7) ? [frame] : frames.pair, pair)),
  );
  const style = random.next();
  if (pairs.length > 0 && isOnlyButton && style < (unnamed ? 0.6 : 0.2)) {
    const goal = author.chance(0.7)
      ? verb
      : author.fill(frames.perform, {
          verb: at(random.pick(verbs).split("/"), 0),
          noun: author.word(),
        });
    const values = unnamed
      ? [
          random.pick(frames.preposition),
          unnamed.value,
          listed && `${random.pick(["and", "with"])} ${listed}`,
        ]
      : [random.pick(["with", "with", "using"]), listed];
    return author.joined([[goal, ...values].filter(Boolean).join(" "), ...rest]);
  }
  if (listed && !unnamed && style < 0.45)
    return author.joined([`${random.pick(frames.beforePairs)} ${listed}`, ...rest, ending]);
  const clauses = ordered.map(({ pair, clause }) =>
    pair && pair === unnamed ? author.fill(frames.typeAnywhere, pair) : clause,
  );
  return author.joined([...clauses, ending]);
}

/** A page's one field needs no name, and may have none. Without a button, Enter sends it. */
export function loneField(author: Author): Part[] {
  const { random } = author;
  const kind = random.pick(VALUE_KINDS);
  const label = author.chance(0.5) ? captionOf(author.name(fieldNames[kind])) : undefined;
  const field = author.element("textbox", { label, value: "", states: ["clickable", "editable"] });
  const text = author.value(kind);
  const typing: Action = { type: "type", text, element: field.id };
  const clause = author.fill(frames.typeAnywhere, { value: author.quoted(text) });
  if (author.chance(0.2)) {
    const actions: Action[] = [typing, { type: "key", keys: "Enter" }];
    return [
      { lines: [[field]], clause: author.joined([clause, random.pick(frames.enter)]), actions },
    ];
  }
  const name = author.name(sending);
  const button = author.control("button", name);
  const ending = author.chance(0.7)
    ? author.fill(frames.press, { name: author.said(name), kind: "button" })
    : "";
  return [
    {
      lines: [[field, button]],
      clause: author.joined([clause, ending]),
      actions: [typing, click(button)],
    },
  ];
}

/** Some questions of a form are answered, and it is sent. */
export function form(author: Author): Part[] {
  const { random } = author;
  const [showsCaptions, groups] = [author.chance(0.5), author.chance(0.5)];
  const captioned: Captioned = (field) => {
    const line =
      showsCaptions && field.label
        ? [author.element("text", { text: field.label }), field]
        : [field];
    return groups && line.length > 1 ? grouped(author, line) : line;
  };
  const others = random.shuffled([choice, checkboxes]).slice(0, random.pick([0, 0, 0, 1, 1, 1, 2]));
  const fields = author.some(others.length > 0 ? 0 : 1, random.pick([1, 2, 2, 4]), () =>
    textField(author, captioned),
  );
  const questions = [...fields, ...others.map((make) => make(author, captioned))];
  const [needed, share] = [random.pick(questions), random.pick([0.3, 0.7, 1])];
  const asked = questions.filter((question) => question === needed || author.chance(share));

  const name = author.name(sending);
  const button = author.control("button", name);
  const rivals = author.some(0, author.chance(0.25) ? 1 : 0, () =>
    author.control("button", author.name(sending)),
  );
  const beside = author.some(0, 2, () =>
    author.control(random.pick(["button", "button", "link"]), author.name(notSending)),
  );
  const title = author.some(0, 1, () =>
    heading(author, author.chance(0.3) ? captionOf(name) : undefined),
  );
  const isWhole = fields.every((field) => asked.includes(field));
  return [
    {
      lines: [
        ...title,
        ...questions.flatMap(({ lines }) => lines),
        random.shuffled([button, ...rivals, ...beside]),
      ],
      clause: request(author, asked, isWhole, name, rivals.length === 0),
      actions: [...asked.flatMap(({ actions }) => actions), click(button)],
    },
  ];
}
