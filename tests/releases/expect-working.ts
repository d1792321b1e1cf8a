import { once } from "node:events";
import { createServer } from "node:http";
import { sha256 } from "@tandem/db";
import { expect } from "vitest";
import { bearer, type HomeLab } from "./home-lab.ts";
import type { Facts } from "./releases.ts";

export const patiently = { timeout: 120_000, interval: 250 };

/** 0.1.0 gave `episodeSuccess` its lab's 12 steps as `n`. A migration makes that the 4 episodes. */
const corrected = (answer: object): object =>
  JSON.parse(JSON.stringify(answer), (key, metric) =>
    key === "episodeSuccess" && !metric.unit ? { ...metric, n: 4 } : metric,
  );

/** All that the stored lab held is there, and its agents act as they did. It changes nothing. */
export async function expectIntact(lab: HomeLab, facts: Facts): Promise<void> {
  const admin = bearer(facts.tokens.admin);
  const session = await lab.enter("sign-in", facts.member);
  for (const member of [session, bearer(facts.tokens.member)]) {
    expect(await lab.api(member, "/me")).toMatchObject({ role: "member" });
  }
  // A later release may answer with more fields.
  for (const [path, answer] of Object.entries(facts.answers)) {
    expect(await lab.api(admin, path), path).toMatchObject(corrected(answer));
  }
  for (const path of facts.paths) await (await lab.send(session, path)).arrayBuffer();
  expect(await (await lab.send({}, facts.sharedPage)).text()).toContain("depot");

  expect(facts.screenshots).not.toEqual([]);
  for (const hash of facts.screenshots) {
    const image = await (await lab.send(admin, `/api/v1/screenshots/${hash}`)).arrayBuffer();
    expect(sha256(new Uint8Array(image))).toBe(hash);
  }
  for (const [agent, { request, action }] of Object.entries({ depot: facts.act, ...facts.acts })) {
    expect(await lab.api(admin, `/agents/${agent}/act`, request), agent).toMatchObject({ action });
  }
}

/** The site's sign-in is decrypted: a task's browser brings its cookie to the site's new address. */
export async function expectSignedIn(lab: HomeLab, facts: Facts): Promise<void> {
  const admin = bearer(facts.tokens.admin);
  const cookies = new Set<string | undefined>();
  const site = createServer((request, response) => {
    cookies.add(request.headers.cookie);
    response.writeHead(200, { "content-type": "text/html" }).end("<button>Reorder</button>");
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  try {
    const url = `http://127.0.0.1:${site.address().port}`;
    await lab.api(admin, "/sites/depot", { origins: [url] }, "PATCH");
    const order = { agent: "depot", url, instruction: "Reorder 5 Bolts.", maxSteps: 1 };
    // An agent of 0.1.0 cannot finish, so its task needs a check.
    const { id } = await lab.api(admin, "/tasks", { ...order, check: { textVisible: "Ordered" } });
    await expect
      .poll(() => lab.api(admin, `/tasks/${id}`), patiently)
      .toMatchObject({ finishedAt: expect.any(String), error: null });
    expect(cookies).toContain(facts.siteCookie);
  } finally {
    site.close().closeAllConnections();
  }
}

export async function expectSuccess(lab: HomeLab, facts: Facts, id: string): Promise<void> {
  const run = () => lab.api(bearer(facts.tokens.admin), `/experiments/${id}`);
  await expect.poll(async () => (await run()).status, patiently).not.toMatch(/queued|running/);
  expect(await run()).toMatchObject({ status: "succeeded", error: null });
}
