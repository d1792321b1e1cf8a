import { describe, expect, test, vi } from "vitest";
import { learnSkills } from "./learning/learn.ts";
import { SkillLibrary } from "./library.ts";
import { Club, clubSteps, demonstrate, fiveOf, open, play } from "./testing/club.ts";
import fitted from "./wording/fitted.json" with { type: "json" };

async function agentFrom(steps) {
  const { skills, warnings } = await learnSkills(steps);
  const library = await SkillLibrary.of({ skills, confidence: 0.5, weights: fitted });
  const ask = async (instruction, prepare = () => {}) => {
    const club = new Club();
    prepare(club);
    const before = structuredClone(club.members);
    const { status, text } = await play((seen) => library.suggest(seen), instruction, club);
    const changed = club.members.filter(
      (each) => !before.some((old) => JSON.stringify(old) === JSON.stringify(each)),
    );
    const removed = before.filter(({ name }) => !club.members.some((each) => each.name === name));
    return {
      status,
      text,
      changes: [...changed, ...removed.map(({ name }) => ({ removed: name }))],
    };
  };
  return { ask, skills, warnings };
}

const { ask, skills, warnings } = await agentFrom(clubSteps);

test("five demonstrations of each job make one skill of it", () => {
  expect(warnings).toEqual([]);
  expect(
    skills.map(({ name, routes }) => [name, routes.map((route) => route.demonstrations)]),
  ).toEqual(["move", "plan", "remove", "pause", "where"].map((name) => [name, [5]]));
});

test.each([
  ["Change the town of Gus Lund to St Albans", { name: "Gus Lund", town: "St Albans" }],
  [
    "Fay Okoro has moved to Port Talbot, please update her town.",
    { name: "Fay Okoro", town: "Port Talbot" },
  ],
  [
    'Change the town of "Zoë van Eyck" to "Ross-on-Wye".',
    { name: "Zoë van Eyck", town: "Ross-on-Wye" },
  ],
  ["Switch Gus Lund to the premium plan", { name: "Gus Lund", plan: "Premium" }],
  ["Please erase Ian Pratt's record", { removed: "Ian Pratt" }],
  ["Disable the member Ian Pratt", { name: "Ian Pratt", active: false }],
  ["Suspend Gus Lund's membership, but do not delete him", { name: "Gus Lund", active: false }],
  ["Would you change the plan of Fay Okoro to Family?", { name: "Fay Okoro", plan: "Family" }],
])("it does %j", async (instruction, change) => {
  expect(await ask(instruction)).toMatchObject({ status: "done", changes: [change] });
});

test("it answers from the row of the record that is asked about", async () => {
  expect(await ask("Where does Ian Pratt live?")).toEqual({
    status: "done",
    text: "Derby",
    changes: [],
  });
});

test("it leaves a box alone that is already as the job wants it", async () => {
  const prepare = ({ members }) => (members[6].active = false);
  expect(await ask("Deactivate the member Gus Lund", prepare)).toMatchObject({
    status: "done",
    changes: [],
  });
});

test("it may start on a later page of the route", async () => {
  const history = [];
  const library = await SkillLibrary.of({ skills, confidence: 0.5, weights: fitted });
  const club = Object.assign(new Club(), { page: { name: "list" } });
  const decide = async (seen) => history[history.push(await library.suggest(seen)) - 1];
  await play(decide, "Delete the member Gus Lund", club);
  expect(history.map(({ type }) => type)).toEqual([
    "type",
    "click",
    "click",
    "click",
    "click",
    "finish",
  ]);
});

describe("it gives up and changes nothing", () => {
  test.each([
    ["on an absent record", "Delete the member Hal Quinn", /does not have "Hal Quinn"/],
    ["on a part of a name", "Delete the member Gus Lun", /does not have "Gus Lun"/],
    ["on an option that the list lacks", "Put Gus Lund on the Student plan", /no option "Student"/],
    [
      "on a job that it was never shown",
      "Send Gus Lund an invoice for 40 euros",
      /not a job|not sure/,
    ],
    [
      "on a field that it was never shown",
      "Change the birthday of Gus Lund to 1990-04-02",
      /not a job|not sure/,
    ],
    [
      "on two jobs at once",
      "Delete the member Gus Lund and put Ian Pratt on the Family plan",
      /not a job|not sure/,
    ],
    ["on a very long instruction", "Delete the member Gus Lund. ".repeat(130), /not a job/],
    ["on one without words", "?!", /not a job/],
    [
      "where two records have the name",
      "Delete the member Gus Lund",
      /Several things/,
      ({ members }) => members.push({ ...members[6], town: "Ely" }),
    ],
    [
      "on a name that differs by a sign",
      'Delete the member "C"',
      /does not have "C"/,
      ({ members }) => members.push({ name: "C++", town: "Ely" }),
    ],
    [
      "where a link opens another record",
      "Change the town of Gus Lund to Dover",
      /does not show "Gus Lund"/,
      (club) => (club.opensFirst = true),
    ],
    [
      "where a field cuts the value",
      "Change the town of Gus Lund to Milton Keynes",
      /does not hold "Milton Keynes"/,
      (club) => (club.longestTown = 6),
    ],
    [
      "where saving has no effect",
      "Change the town of Gus Lund to Dover",
      /did not have the effect/,
      (club) => (club.refusesSaves = true),
    ],
  ])("%s", async (_, instruction, reason, prepare) => {
    expect(await ask(instruction, prepare)).toEqual({
      status: "impossible",
      text: expect.stringMatching(reason),
      changes: [],
    });
  });
});

describe("it does not take a near request for a job that it knows", async () => {
  // The club's one text field stands in for a fee and a name.
  const entering = (task, wording, valueFor) =>
    fiveOf((name, _, __, ___, turn) => {
      const value = valueFor(name, turn);
      return demonstrate(task, wording(name, value), [...open(name), ["Town", value], "Save"]);
    });
  const agent = await agentFrom([
    ...clubSteps,
    ...entering(
      "fee",
      (name, fee) => `Set the fee of ${name} to ${fee}`,
      (_, turn) => String(20 + 7 * turn),
    ),
    ...entering(
      "rename",
      (name, other) => `Rename the member ${name} to ${other}`,
      (_, turn) => ["Kay Hill", "Lou Wu", "Max Marsh", "Nia Holt", "Oz Reed"][turn],
    ),
  ]);

  test.each([
    ["Raise the fee of Gus Lund to 40", "40"],
    ["Change the name of Gus Lund to Gus Berg", "Gus Berg"],
  ])("though it does %j", async (instruction, town) => {
    expect((await agent.ask(instruction)).changes).toMatchObject([{ name: "Gus Lund", town }]);
  });

  test.each([
    "Don't delete Gus Lund",
    "Do not deactivate the member Gus Lund",
    "Delete every member except Gus Lund",
    "Put everyone other than Gus Lund on the Family plan",
    "Is Gus Lund deactivated?",
    "Is Gus Lund on the Family plan?",
    "Should we delete the member Gus Lund?",
    "Increase the fee of Gus Lund by 5",
    "Wave to Gus Lund",
    "Copy the member Gus Lund to Gus Berg",
    "Activate the member Gus Lund",
    "Delete the town of Gus Lund",
  ])("%j", async (instruction) => {
    for (const asked of [ask, agent.ask])
      expect(await asked(instruction)).toMatchObject({ status: "impossible", changes: [] });
  });
});

describe("of demonstrations as people give them", () => {
  const MOVE = "Move Gus Lund to Whitby on the Family plan";
  const moved = { status: "done", changes: [{ name: "Gus Lund", town: "Whitby", plan: "Family" }] };

  test("it learns from fields in any order, half-typed searches and scrolls", async () => {
    const steps = fiveOf((name, _, town, plan, turn) => {
      const entries = [
        ["Town", town],
        ["Plan", plan],
      ];
      const scroll = turn === 1 ? [{ type: "scroll", direction: "down" }] : [];
      const moves = [
        ...open(name, name.slice(0, 3 + 2 * turn)),
        ...(turn % 2 ? entries : entries.reverse()),
        ...scroll,
        "Save",
      ];
      return demonstrate("move", `Move ${name} to ${town} on the ${plan} plan`, moves);
    });
    expect(await (await agentFrom(steps)).ask(MOVE)).toMatchObject(moved);
  });

  test("it learns from several wordings, with no name for the job and no finish", async () => {
    const steps = fiveOf((name, _, town, plan, turn) => {
      const wording =
        turn % 2
          ? `Give ${name} the ${plan} plan and the town ${town}`
          : `Move ${name} to ${town} on the ${plan} plan`;
      return demonstrate(undefined, wording, [
        ...open(name),
        ["Town", town],
        ["Plan", plan],
        "Save",
      ]).slice(0, -1);
    });
    const agent = await agentFrom(steps);
    expect(agent.skills.map(({ wordings }) => wordings.length)).toEqual([2]);
    expect(await agent.ask(MOVE)).toMatchObject(moved);
  });

  test("it learns from one alone", async () => {
    const moves = [...open("Bo Chen"), ["Town", "Dover"], ["Plan", "Premium"], "Save"];
    const agent = await agentFrom(
      demonstrate("move", "Move Bo Chen to Dover on the Premium plan", moves),
    );
    expect(await agent.ask(MOVE)).toMatchObject(moved);
  });

  test("it never types a text that the instructions did not give", async () => {
    const agent = await agentFrom(
      fiveOf((name, _, town) =>
        demonstrate("move", `Update the town of ${name}`, [...open(name), ["Town", town], "Save"]),
      ),
    );
    expect(agent.warnings).toEqual([expect.stringContaining('texts such as "Dover" that change')]);
    expect(await agent.ask("Update the town of Gus Lund")).toMatchObject({
      status: "impossible",
      changes: [],
    });
  });

  test("it keeps to the words that led to each choice, and to a value that never changed", async () => {
    const agent = await agentFrom([
      ...fiveOf((name, _, __, plan) => {
        const level = plan === "Family" ? "silver" : "gold";
        return demonstrate("level", `Give ${name} the ${level} level`, [
          ...open(name),
          ["Plan", plan],
          "Save",
        ]);
      }),
      ...fiveOf((name) =>
        demonstrate("away", `Set the town of ${name} to unknown`, [
          ...open(name),
          ["Town", "unknown"],
          "Save",
        ]),
      ),
    ]);
    expect((await agent.ask("Give Gus Lund the gold level")).changes).toMatchObject([
      { plan: "Premium" },
    ]);
    expect((await agent.ask("Give Gus Lund the silver level")).changes).toMatchObject([
      { plan: "Family" },
    ]);
    expect((await agent.ask("Give Gus Lund the bronze level")).changes).toEqual([]);
    expect((await agent.ask("Set the town of Gus Lund to abroad")).changes).toEqual([]);
  });

  test("it searches by surname where the demonstrations did, and then goes by the whole name", async () => {
    const agent = await agentFrom(
      fiveOf((name) =>
        demonstrate("remove", `Delete the member ${name}`, [
          ...open(name, name.split(" ")[1]),
          "Remove",
          "Yes",
        ]),
      ),
    );
    expect((await agent.ask("Delete the member Ada Lund")).changes).toEqual([]);
    let take;
    const { changes } = await agent.ask("Delete the member Gus Lund", (club) => {
      take = vi.spyOn(club, "take");
    });
    expect(changes).toEqual([{ removed: "Gus Lund" }]);
    expect(take).toHaveBeenCalledWith(expect.objectContaining({ type: "type", text: "Lund" }));
  });

  test("it sets a value that a demonstration found set, and leaves out one's slip", async () => {
    const agent = await agentFrom(
      fiveOf((name, _, town, shown, turn) => {
        const plan = turn === 0 ? "Basic" : shown;
        const rest = [turn === 0 ? [] : [["Plan", plan]], turn === 3 ? ["Active"] : []].flat();
        return demonstrate("move", `Move ${name} to ${town} on the ${plan} plan`, [
          ...open(name),
          ["Town", town],
          ...rest,
          "Save",
        ]);
      }),
    );
    expect(agent.warnings).toEqual([expect.stringContaining('untick "Active"')]);
    const { changes } = await agent.ask(
      "Move Gus Lund to Whitby on the Basic plan",
      ({ members }) => (members[6].plan = "Premium"),
    );
    expect(changes).toMatchObject([{ town: "Whitby", plan: "Basic", active: true }]);
  });

  test("it does not learn dates by heart that the instructions spell otherwise", async () => {
    const agent = await agentFrom(
      fiveOf((name, _, __, ___, turn) =>
        demonstrate("renew", `Renew ${name} on ${turn + 1} March`, [
          ...open(name),
          ["Town", `2026-03-0${turn + 1}`],
          "Save",
        ]),
      ),
    );
    expect(agent.warnings).toEqual([expect.stringContaining("2026-03-01")]);
    expect((await agent.ask("Renew Gus Lund on 5 April")).changes).toEqual([]);
  });

  test("it takes no caption for a part of a value", async () => {
    const captioned = (step) => ({
      ...step,
      screen: {
        ...step.screen,
        elements: step.screen.elements.map((each) =>
          each.hints ? { ...each, text: `Member: ${each.text}` } : each,
        ),
      },
    });
    const steps = ["Ada Moss", "Bo Chen"].flatMap((name) =>
      demonstrate("remove", `Delete the member ${name}`, ["Members", name, "Remove", "Yes"]),
    );
    const { skills } = await learnSkills(steps.map(captioned));
    expect(skills).toMatchObject([{ wordings: [["Delete the member ", 0]], routes: [{}] }]);
  });

  test("it counts rows where the page gives no total, but not those of one page", async () => {
    const counts = { York: 2, Bath: 1, Hull: 1 };
    const agent = await agentFrom(
      Object.entries(counts).flatMap(([town, count]) =>
        demonstrate(
          "count",
          `How many members live in ${town}?`,
          open(town).slice(0, 3),
          String(count),
        ),
      ),
    );
    expect(await agent.ask("Count the members in Leeds")).toMatchObject({
      status: "done",
      text: "3",
    });
    expect(
      await agent.ask("Count the members in Leeds", (club) => (club.pageSize = 2)),
    ).toMatchObject({
      status: "impossible",
      text: "The list may go on beyond this page.",
    });
  });
});

test("in a demonstrated wording, all that follows a closing colon is the value", async () => {
  const examples = ["Renewed every March", "Only on weekdays", "Kept in the top drawer"];
  const skill = {
    name: "note",
    wordings: [["Write a new note with the text: ", 0]],
    slots: [{ label: "text", kind: "text", examples, known: [] }],
    requiredWords: [],
    routes: [],
  };
  const library = await SkillLibrary.of({ skills: [skill], confidence: 0.5, weights: fitted });
  const [reading] = await library.read("Write a new note with the text: Allow 2 days for me");
  expect(reading.values).toEqual(["Allow 2 days for me"]);
  expect(reading.probability).toBeGreaterThan(0.99);
});
