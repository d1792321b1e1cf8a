import { Chromium } from "@tandem/browser";
import { named, testChromium } from "@tandem/browser/testing";
import { at, InputError, Random, range } from "@tandem/core/common";
import { EnvironmentError, type Transition } from "@tandem/core/environments";
import { hasState } from "@tandem/core/gui";
import { afterAll, expect, it } from "vitest";
import { testPages } from "../../testing/miniwob.ts";
import { MiniwobEnvironment } from "./environment.ts";

const chromium = testChromium();
const pagesFolder = await testPages();
const environment = new MiniwobEnvironment({ chromium, pagesFolder });

afterAll(() => chromium.close());

async function logIn(seed: number, mistake = ""): Promise<number | undefined> {
  const { instruction, screen } = await environment.reset("login-user", seed);
  const quoted = instruction.split('"');
  const fields = screen.elements?.filter((element) => hasState(element, "editable")) ?? [];
  await environment.step({ type: "type", element: at(fields, 0).id, text: at(quoted, 1) });
  await environment.step({
    type: "type",
    element: at(fields, 1).id,
    text: at(quoted, 3) + mistake,
  });
  return (await environment.step({ type: "click", element: named(screen, "Login").id })).reward;
}

async function playAtRandom(task: string, seed: number): Promise<Transition[]> {
  const random = new Random(seed);
  let latest: Transition = await environment.reset(task, seed);
  const played = [latest];
  while (played.length < 5 && !latest.done) {
    const target = random.pick(latest.screen.elements ?? []);
    const element = target.id;
    latest = await environment.step(
      hasState(target, "editable")
        ? { type: "type", element, text: "an" }
        : { type: "click", element },
    );
    played.push(latest);
  }
  return played;
}

it("passes on the checker's reward", async () => {
  expect(await logIn(1)).toBe(1);
  expect(await logIn(1, "x")).toBe(-1);
});

it("shows neither the instruction nor the score panel among the elements", async () => {
  const { screen } = await environment.reset("click-test", 1);
  expect(screen).toMatchObject({ width: 332, height: 214, elements: [{ text: "Click Me!" }] });
  expect(screen.image).toBeUndefined();
});

it("keeps the episode when told to leave the page", async () => {
  const { screen } = await environment.reset("click-test", 2);
  expect(await environment.step({ type: "back" })).toEqual({
    screen,
    done: false,
    refusal: expect.any(String),
  });
  expect((await environment.step({ type: "click", element: "1" })).reward).toBe(1);
});

it("pays nothing where the page's reward is not a number", async () => {
  const { screen } = await environment.reset("bisect-angle", 1);
  // A line that ends at the angle's vertex has no direction.
  const [left, top] = screen.elements.find(({ colour }) => colour === "#0000ff").box;
  await environment.step({ type: "click", point: [left + 1.5, top + 1.5] });
  const submit = screen.elements.find(({ text }) => text === "Submit");
  const end = await environment.step({ type: "click", element: submit.id });
  expect(end).toMatchObject({ done: true, reward: 0 });
});

it("picks a completion that it must scroll to, and not the one that slides under the pointer", async () => {
  for (const seed of range(12)) {
    await environment.reset("use-autocomplete", seed);
    const { screen } = await environment.step({ type: "type", element: "2", text: "Ma" });
    const after = await environment.step({
      type: "click",
      element: named(screen, "Martinique").id,
    });
    expect(after.screen.elements.map(({ value }) => value)).toContain("Martinique");
  }
});

it.each(["email-inbox", "book-flight", "click-tab-2"])(
  "replays %s exactly, whatever was played before",
  async (task) => {
    const first = await playAtRandom(task, 1);
    for (const seed of [2, 3]) expect(await playAtRandom(task, seed)).not.toEqual(first);
    expect(await playAtRandom(task, 1)).toEqual(first);
  },
);

it("saves a screenshot of the viewport with each screen", async () => {
  const images: Buffer[] = [];
  const saveScreenshot = async (image: Uint8Array): Promise<string> =>
    `image-${images.push(Buffer.from(image))}`;
  const pictured = new MiniwobEnvironment({ chromium, pagesFolder, saveScreenshot });
  await pictured.reset("click-checkboxes", 1);
  const { screen } = await pictured.step({ type: "click", element: "1" });
  await pictured.close();
  expect(screen.image).toBe("image-2");
  expect([at(images, 1).readUInt32BE(16), at(images, 1).readUInt32BE(20)]).toEqual([332, 214]);
  expect(at(images, 1).equals(at(images, 0))).toBe(false);
});

it("never shows the screen before an action in the screenshot after it", async () => {
  const saveScreenshot = async (image) => Buffer.from(image).toString("base64");
  const pictured = new MiniwobEnvironment({ chromium, pagesFolder, saveScreenshot });
  await pictured.reset("click-checkboxes", 1);
  const images = [];
  for (const _ of range(30)) {
    images.push((await pictured.step({ type: "click", element: "1" })).screen.image);
  }
  await pictured.close();
  expect(images.map((image) => images.indexOf(image))).toEqual(range(30).map((step) => step % 2));
});

it("presses an icon that changes its picture on hover, the first time as later", async () => {
  const rewards = [];
  for (const hint of ["reply", "retweet", "like"]) {
    const { screen } = await environment.reset("social-media", 1);
    const icon = screen.elements.find(({ role, hints }) => role === "image" && hints[0] === hint);
    rewards.push((await environment.step({ type: "click", element: icon.id })).reward);
  }
  expect(rewards).not.toContain(undefined);
});

it("refuses an unknown task", async () => {
  await expect(environment.reset("../nothing", 1)).rejects.toThrow(InputError);
});

it("replaces a browser that was killed", async () => {
  await environment.reset("login-user", 1);
  const processId = await chromium.processId("unpaced");
  if (!processId) throw new Error("The browser is not running");
  process.kill(-processId, "SIGKILL");
  await expect(environment.step({ type: "wait" })).rejects.toThrow(EnvironmentError);
  expect(await logIn(2)).toBe(1);
});

it("names a browser that cannot be launched", async () => {
  const missing = new Chromium({ executablePath: "/no/such/chromium" });
  const opening = new MiniwobEnvironment({ chromium: missing, pagesFolder }).reset("click-test", 1);
  await expect(opening).rejects.toThrow(/Could not launch \/no\/such\/chromium/);
});
