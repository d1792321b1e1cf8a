import { describe, expect, test } from "vitest";
import { isUsedUp } from "./completion.ts";
import { narrow } from "./narrow.ts";
import { sifted } from "./sift.ts";

const statesOf = { text: [], textbox: ["clickable", "editable"] };

/** Each element is `role:name`, on a line of its own unless it shares an array. */
function screenOf(...lines) {
  const elements = lines.flatMap((line, y) =>
    [line].flat().map((id, x) => {
      const [role, name] = id.split(":");
      const naming = role === "textbox" || role === "checkbox" ? { label: name } : { text: name };
      const box = [100 * x, 30 * y, 100 * x + 90, 30 * y + 20];
      return { id: `${id}@${y}`, role, ...naming, states: statesOf[role] ?? ["clickable"], box };
    }),
  );
  return { elements };
}

const signIn = screenOf(
  ["textbox:Search", "button:Go"],
  "text:Log in",
  "textbox:Username",
  "textbox:Password",
  ["button:Cancel", "button:Log in"],
  "link:Forgot your password?",
);
const invoices = screenOf(["text:Acme", "button:Pay"], ["text:Globex", "button:Pay"]);

describe("narrowing keeps", () => {
  const form = ["textbox:Username@2", "textbox:Password@3", "button:Log in@4"];
  test.each([
    ["a named form", 'Enter the username "a" and the password "b" and press login.', signIn, form],
    ["the button that sends it, if none is named", 'Use the password "b"', signIn, form],
    [
      "a name that is said in two words",
      "Log out",
      screenOf("link:Help", "link:Logout"),
      ["link:Logout@1"],
    ],
    ["the control in a named row", "Pay the Globex invoice", invoices, ["button:Pay@1"]],
    [
      "every control, with nothing to go by",
      "Settle up",
      invoices,
      ["button:Pay@0", "button:Pay@1"],
    ],
  ])("%s", (_, instruction, screen, ids) => {
    const { elements } = narrow({ instruction, history: [], screen }).screen;
    expect(elements.map(({ id }) => id)).toEqual(ids);
  });
});

test("sifting puts off sending a form while a quoted value is still to be typed", async () => {
  const plan = (type, element, value = "") => ({
    type,
    value,
    description: "it",
    intended: { element },
  });
  const plans = [
    plan("click", "button:Log in@4"),
    plan("type", "textbox:Username@2", "b"),
    plan("type", "textbox:Username@2", "a"),
  ];
  const history = [{ type: "type", text: "b", element: "textbox:Password@3" }];
  const observation = { instruction: 'Log in as "a" with "b"', history, screen: signIn };
  const [[first]] = await sifted({ plan: async () => [plans] }).plan([observation], { count: 1 });
  expect(first).toMatchObject({ value: "a", description: 'the textbox labelled "Username"' });
});

describe("an instruction", () => {
  const click = (screen, element) => ({ screen, action: { type: "click", element } });
  const typed = {
    screen: signIn,
    action: { type: "type", text: "b", element: "textbox:Password@3" },
  };
  const sent = [typed, click(signIn, "button:Log in@4")];
  const home = screenOf("link:Orders", "link:Log out");
  const tabs = screenOf("tab:One", "tab:Two");
  const paid = [click(invoices, "button:Pay@1")];
  const asking = { elements: [{ states: ["covered"] }, ...screenOf("button:OK").elements] };

  test.each([
    ["is used up by the press that it names", "Pay Globex", paid, click(invoices, "button:Pay@0")],
    ["is used up once its form is sent", 'Log in with "b"', sent, click(home, "link:Log out@1")],
  ])("%s", (_, instruction, steps, next) => {
    expect(isUsedUp(instruction, steps, next)).toBe(true);
  });

  test.each([
    ["its form is unsent", 'Use "b"', [typed], click(signIn, "button:Log in@4")],
    [
      "it names another control",
      'Log in with "b" and open orders',
      sent,
      click(home, "link:Orders@0"),
    ],
    ["a dialog asks", "Pay Globex", paid, click(asking, "button:OK@0")],
    [
      "what it quotes is not found",
      'Find "Terms"',
      [click(tabs, "tab:One@0")],
      click(tabs, "tab:Two@1"),
    ],
  ])("goes on while %s", (_, instruction, steps, next) => {
    expect(isUsedUp(instruction, steps, next)).toBe(false);
  });
});

test("a named box is ticked before its form is sent, and is not sought on the next page", async () => {
  const instruction = 'Check "Digest" and click "Apply"';
  const screen = screenOf("checkbox:Digest", "button:Apply");
  const [box, button] = screen.elements.map(({ id }) => ({ type: "click", element: id }));
  const plans = [button, box].map((intended) => ({
    type: "click",
    value: "",
    description: "",
    intended,
  }));
  const planner = sifted({ plan: async () => [plans] });
  const [[first]] = await planner.plan([{ instruction, history: [], screen }], { count: 1 });
  expect(first.intended).toBe(box);
  const next = {
    screen: screenOf("button:Undo"),
    action: { type: "click", element: "button:Undo@0" },
  };
  expect(isUsedUp(instruction, [{ screen, action: button }], next)).toBe(true);
});
