import { nameTarget, placeOf } from "@tandem/core/gui";

const MEMBERS = [
  ["Ada Moss", "Leeds"],
  ["Bo Chen", "York"],
  ["Cleo Diaz", "Bath"],
  ["Dev Rao", "Hull"],
  ["Eli Frank", "Leeds"],
  ["Fay Okoro", "Ely"],
  ["Gus Lund", "York"],
  ["Zoë van Eyck", "Leeds"],
  ["Ian Pratt", "Derby"],
];

/** A club's list of members, as the screens that a browser would read of it. */
export class Club {
  members = MEMBERS.map(([name, town]) => ({ name, town, active: true, plan: "Basic" }));
  page = { name: "home" };
  search = "";
  /** The faults that a test may give it. */
  longestTown = 100;
  pageSize = 20;
  opensFirst = false;
  refusesSaves = false;

  /** Each element, with what acting on it does. */
  controls() {
    const link = (text, go) => ({ role: "link", text, act: () => (this.page = go) });
    const button = (text, act) => ({ role: "button", text, act });
    const field = (label, value, act) => ({
      role: "textbox",
      label,
      value,
      states: ["editable"],
      act,
    });
    const { name, query = "", member, draft } = this.page;
    const top = [link("Home", { name: "home" }), link("Members", { name: "list" })];
    if (name === "home") return [...top, { role: "heading", text: "Welcome" }];
    if (name === "sure") {
      const remove = () => {
        this.members = this.members.filter((each) => each !== member);
        this.page = { name: "list" };
      };
      return [...top, { role: "heading", text: `Remove ${member.name}?` }, button("Yes", remove)];
    }
    if (name === "list") {
      const has = ({ name, town }) => `${name} ${town}`.toLowerCase().includes(query.toLowerCase());
      const found = this.members.filter(has);
      const rows = found.slice(0, query ? this.pageSize : 2);
      return [
        ...top,
        { role: "heading", text: "All members" },
        field("Search", this.search, (text) => (this.search = text)),
        button("Find", () => (this.page = { name: "list", query: this.search })),
        ...rows.flatMap((each, row) => {
          const opened = this.opensFirst ? this.members[0] : each;
          const open = link(each.name, { name: "form", member: opened, draft: { ...opened } });
          return [
            { ...open, group: `r${row}`, hints: ["member"] },
            { role: "cell", text: each.town, group: `r${row}` },
          ];
        }),
        ...(found.length > this.pageSize ? [link("More", this.page)] : []),
      ];
    }
    const save = () => {
      if (this.refusesSaves) return;
      Object.assign(member, draft);
      this.page = { name: "list" };
    };
    return [
      ...top,
      { role: "heading", text: member.name },
      field("Town", draft.town, (text) => (draft.town = text.slice(0, this.longestTown))),
      {
        role: "combobox",
        label: "Plan",
        value: draft.plan,
        options: ["Basic", "Family", "Premium"],
        act: (text) => (draft.plan = text),
      },
      {
        role: "checkbox",
        label: "Active",
        states: draft.active ? ["checked"] : [],
        act: () => (draft.active = !draft.active),
      },
      button("Save", save),
      button("Remove", () => (this.page = { name: "sure", member })),
    ];
  }

  screen() {
    const elements = this.controls().map(({ act: _, ...element }, index) => ({
      ...element,
      id: String(index),
      box: [0, 20 * index, 200, 20 * index + 18],
    }));
    return {
      url: `/${this.page.name}?${this.page.query ?? ""}`,
      width: 800,
      height: 600,
      elements,
    };
  }

  take(action) {
    this.controls()[action.element]?.act?.(action.text);
  }
}

/** A move is a name to click, a name and a text to enter, or a whole action. */
export function demonstrate(task, instruction, moves, answer) {
  const club = new Club();
  return [...moves, { type: "finish", status: "done", text: answer }].map((move, index) => {
    const screen = club.screen();
    const [name, text] = [move].flat();
    const target = screen.elements.find(
      (each) => each.role !== "heading" && (each.label ?? each.text) === name,
    );
    const entering = target?.options ? "select" : "type";
    const action = move.type
      ? move
      : { type: text === undefined ? "click" : entering, text, ...placeOf(target) };
    if (action.type === "click") delete action.text;
    club.take(action);
    return {
      episode: instruction,
      index,
      instruction,
      tags: task ? { task } : undefined,
      screen,
      action,
    };
  });
}

export const open = (name, typed = name) => ["Members", ["Search", typed], "Find", name];

const SHOWN = [
  ["Ada Moss", "Leeds", "Dover", "Family"],
  ["Bo Chen", "York", "Milton Keynes", "Premium"],
  ["Cleo Diaz", "Bath", "Truro", "Family"],
  ["Dev Rao", "Hull", "Stirling", "Family"],
  ["Eli Frank", "Leeds", "Cardiff", "Premium"],
];

/** Five demonstrations, from a function of a member's name and town, a new town and a plan. */
export const fiveOf = (one) => SHOWN.flatMap((values, turn) => one(...values, turn));

export const clubSteps = [
  ...fiveOf((name, _, town) =>
    demonstrate("move", `Change the town of ${name} to ${town}`, [
      ...open(name),
      ["Town", town],
      "Save",
    ]),
  ),
  ...fiveOf((name, _, __, plan) =>
    demonstrate("plan", `Put ${name} on the ${plan} plan`, [...open(name), ["Plan", plan], "Save"]),
  ),
  ...fiveOf((name) =>
    demonstrate("remove", `Delete the member ${name}`, [...open(name), "Remove", "Yes"]),
  ),
  ...fiveOf((name) =>
    demonstrate("pause", `Deactivate the member ${name}`, [...open(name), "Active", "Save"]),
  ),
  ...fiveOf((name, town) =>
    demonstrate("where", `Which town does ${name} live in?`, open(name).slice(0, 3), town),
  ),
];

/** Plays one instruction to its `finish`, which it returns. */
export async function play(decide, instruction, club) {
  const observation = { instruction, history: [], historyTargets: [] };
  for (let step = 0; step < 20; step++) {
    const screen = club.screen();
    const action = await decide({ ...observation, screen });
    if (action.type === "finish") return action;
    observation.history = [...observation.history, action];
    observation.historyTargets = [...observation.historyTargets, nameTarget(action, screen)];
    club.take(action);
  }
  throw new Error("It never finished");
}
