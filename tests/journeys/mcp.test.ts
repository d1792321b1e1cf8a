import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { startServer } from "@tandem/browser/testing";
import { expect, onTestFinished, test } from "vitest";
import { Spoiler } from "../../apps/web/src/server/testing/bad-requests.ts";
import { addServedAgent } from "../recipes/testing/agents.ts";
import { eventually } from "../recipes/testing/lab.ts";
import { startTestLab } from "../testing/lab.ts";
import { serveTestApi } from "../testing/served-api.ts";

const api = await serveTestApi();
const site = await startServer();
site.serve(
  `<form action="/done"><label>Name <input name="name"></label>
    <select name="size" aria-label="Size"><option>Small<option>Large</select></form>
  <button onclick="this.textContent = prompt('Word?')">Ask</button>
  <form method="post" action="/save"><button>Save</button></form>`,
  "/form",
);
const suite = {
  name: "desk",
  site: "desk",
  tasks: [
    {
      name: "order",
      start: "/form",
      values: { name: ["Ada", "Grace", "Edsger"] },
      instruction: "Order a large one for {name}",
      check: { urlIncludes: "/done?name={name}&size=Large" },
    },
  ],
};
const desk = { name: "desk", origins: [site.origin], disposable: true };
await api.post("/sites", desk);
await api.post("/suites", suite);

async function connect(headers, url = api.url, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  const address = new URL(`${url}/api/v1/mcp`);
  await client.connect(new StreamableHTTPClientTransport(address, { requestInit: { headers } }));
  onTestFinished(() => client.close());
  async function call(name, input = {}) {
    const { content, isError } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(content[0].text);
    return content[0].text ?? content[0];
  }
  return { client, call, json: async (...request) => JSON.parse(await call(...request)) };
}

const refOf = (snapshot, name) => snapshot.match(new RegExp(`- ${name}.*\\[ref=([^\\]]+)`))[1];

test("the SDK's client plays an entry onto a leaderboard of a whole lab", async () => {
  const lab = await startTestLab();
  onTestFinished(lab.stop);
  const headers = { authorization: `Bearer ${lab.token}` };
  for (const [path, body] of Object.entries({ sites: desk, suites: suite }))
    await fetch(`${lab.url}/api/v1/${path}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
  const { call, json } = await connect(headers, lab.url);

  const { id, remaining } = await json("open_entry", { name: "by-mcp", suite: "desk" });
  for (let left = remaining; left > 0; left--) {
    const page = await call("start_episode", { entry: id });
    if (left === 1) {
      await call("browser_close");
      continue;
    }
    await call("browser_select_option", {
      target: refOf(page, 'combobox "Size"'),
      values: ["Large"],
    });
    const [, text] = page.match(/Instruction: .* for (\w+)/);
    const typing = { target: refOf(page, 'textbox "Name"'), text, submit: true };
    expect(await call("browser_type", typing)).toContain("has succeeded");
  }

  const entry = await eventually(async () => {
    const now = await json("get_entry", { id });
    return now.result && now;
  });
  const [{ key, leader }] = (await json("list_leaderboards")).items;
  expect(leader).toBe("by-mcp");
  expect((await json("get_leaderboard", { key })).entries).toMatchObject([
    { rank: 1, origin: "outside", score: { value: 0.8, n: 5 } },
  ]);
  expect((await json("list_runs")).items).toMatchObject([{ id: entry.experimentId }]);
  expect(await json("get_run", { id: entry.experimentId })).toMatchObject({ metrics: {} });
});

test("Playwright's tools become the lab's actions, and looking costs no step", async () => {
  const { call } = await connect(await api.tokenOf("member"));
  const page = await call("start_episode", { suite: "desk" });
  const [ask, name] = [refOf(page, 'button "Ask"'), refOf(page, "textbox")];
  expect(await call("browser_snapshot")).toBe(page);
  expect(await call("browser_snapshot", { boxes: true })).toMatch(/"Ask".*\[box=\d+,\d+,\d+,\d+\]/);
  expect(await call("browser_take_screenshot")).toMatchObject({
    data: expect.stringMatching(/^iVBOR/),
  });

  expect(await call("browser_click", { element: "Ask", target: ask })).toContain("Word?");
  expect(await call("browser_handle_dialog", { accept: true, promptText: "Hi" })).toContain(
    'button "Hi"',
  );
  expect(await call("browser_click", { target: "e99" })).toContain("was refused");
  await call("browser_drag", { startTarget: name, endTarget: name });
  await call("browser_mouse_click_xy", { x: 600, y: 600, clickCount: 2 });
  await call("browser_mouse_wheel", { deltaY: -100 });
  await call("browser_press_key", { key: "Tab" });
  expect(await call("finish", { status: "impossible" })).toContain("has failed");

  const { steps } = await api.get(`/episodes/${page.match(/Episode (\w+)/)[1]}`);
  expect(steps.map(({ action }) => action.type).join()).toBe(
    "click,type,click,drag,double_click,scroll,key,finish",
  );
  await expect(call("browser_snapshot")).rejects.toThrow("start_episode");
});

test("among several episodes none is guessed, and another member's is refused", async () => {
  const { call } = await connect(await api.tokenOf("member"));
  const start = () => call("start_episode", { suite: "miniwob/quick", screenshots: false });
  const [one, two] = [await start(), await start()].map((text) => text.match(/Episode (\w+)/)[1]);
  await expect(call("browser_wait_for")).rejects.toThrow(`2 episodes open: ${one}, ${two}`);
  const stranger = await connect(await api.tokenOf("admin"));
  for (const tool of ["browser_snapshot", "browser_wait_for", "browser_close"])
    await expect(stranger.call(tool, { episode: one })).rejects.toThrow("Only the member");
  await call("browser_close", { episode: one });
  expect(await call("browser_snapshot")).toContain(two);
  await call("browser_close");
  const ranked = { suite: "miniwob/quick", seed: 1_000_000 };
  await expect(call("start_episode", ranked)).rejects.toThrow("is ranked");
});

test("a task stops at its write, which no tool approves", async () => {
  const { call, json } = await connect(await api.tokenOf("member"));
  const page = await call("start_episode", { suite: "desk" });
  await call("browser_close");
  const save = { type: "click", element: refOf(page, 'button "Save"') };
  const agent = await addServedAgent(api.store, () => JSON.stringify(save));
  expect((await json("list_agents")).items).toMatchObject([{ name: agent.name }]);

  const order = { agent: agent.name, url: `${site.origin}/form`, instruction: "Save" };
  const task = await json("run_task", { ...order, approval: "writes" });
  expect(task).toMatchObject({ status: "waiting", pending: [{ method: "POST" }] });
  expect(await json("cancel_task", { id: task.id })).toMatchObject({ status: "cancelled" });
  expect(site.seen.writes).toEqual([]);
});

test.each(["legacy", "auto"])(
  "a token gets the tools of its rights (%s protocol)",
  async (mode) => {
    await expect(connect({})).rejects.toThrow();
    const reader = await connect(await api.tokenOf("viewer"), api.url, {
      versionNegotiation: { mode },
    });
    const { tools } = await reader.client.listTools();
    expect(
      tools
        .map(({ name }) => name)
        .sort()
        .join(" "),
    ).toBe(
      "get_entry get_leaderboard get_run get_task list_agents list_leaderboards list_runs list_suites",
    );
    await expect(reader.call("start_episode", { suite: "desk" })).rejects.toThrow("not found");
    expect((await reader.json("list_suites")).items[0]).toMatchObject({ name: "desk", tasks: 1 });
  },
);

test("no tool answers bad input with a fault of the lab's", async () => {
  const { client, call } = await connect(await api.tokenOf("member"));
  const spoiler = new Spoiler({}, { ids: {}, fields: {} });
  const answers = [];
  for (const { name, inputSchema: schema } of (await client.listTools()).tools) {
    const operation = { requestBody: { content: { "application/json": { schema } } } };
    for (const { body } of spoiler.requests("", operation))
      answers.push(
        await call(name, JSON.parse(body)).catch(({ message }) => `${name}: ${message}`),
      );
  }
  expect(answers.length).toBeGreaterThan(300);
  expect(answers.filter((answer) => answer.includes("The lab failed"))).toEqual([]);
});
