import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readDocument } from "@tandem/datasets";
import { tandem } from "../testing/command.ts";
import { exampleFolder } from "../testing/own-site.ts";
import { firstAct, furnishSkills } from "./furnish-skills.ts";
import { bearer, type HomeLab } from "./home-lab.ts";
import type { Facts } from "./releases.ts";

export interface Setting {
  env: NodeJS.ProcessEnv;
  /** For files that are not to be in the lab's home. */
  scratch: string;
  /** The origin of the example site. */
  depot: string;
}

export async function mustRun(parameters: string[], env: NodeJS.ProcessEnv): Promise<string> {
  const { status, stdout, stderr } = await tandem(parameters, { env });
  if (status !== 0) throw new Error(`tandem ${parameters.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}

async function signInCookie(depot: string): Promise<string> {
  const response = await fetch(`${depot}/sign-in`, {
    method: "POST",
    body: "user=demo&password=demo",
    redirect: "manual",
  });
  return String(response.headers.get("set-cookie")).replace(/;.*/, "");
}

/** Uses an empty lab as a small team would, on the example site, with the smallest of networks. */
export async function furnish(lab: HomeLab, { env, scratch, depot }: Setting): Promise<Facts> {
  const token = await mustRun(["token", "create", "stored lab"], env);
  const api = (path: string, body?: object) => lab.api(bearer(token), path, body);
  async function withFile(command: string, document: object, ...flags: string[]) {
    const file = join(scratch, `${command}.json`);
    await writeFile(file, JSON.stringify(document));
    return JSON.parse(await mustRun([command, file, "--json", ...flags], env));
  }
  const follow = async (path: string) => (await lab.send(bearer(token), `/api/v1${path}`)).text();
  const asAdmin = { api, withFile, follow };

  const secretIn = (text: string) => text.match(/\/join\/(\S+)/)?.[1];
  const admin = { email: "admin@example.com", password: randomUUID() };
  const member = { email: "member@example.com", password: randomUUID() };
  await lab.enter("join", { ...admin, name: "Admin", secret: secretIn(lab.banner) });
  const secret = secretIn((await api("/invitations", { role: "member" })).url);
  const session = await lab.enter("join", { ...member, name: "Member", secret });
  const own = await lab.api(session, "/tokens", { name: "member's script", expiresAt: null });

  await api("/sites", { name: "depot", origins: [depot], disposable: true });
  const siteCookie = await signInCookie(depot);
  const [name, value] = siteCookie.split("=");
  await api("/sites/depot/sign-in", { state: { cookies: [{ name, value, domain: "127.0.0.1" }] } });
  const model = { url: "http://models.invalid/v1", model: "m", key: "stored-key" };
  await api("/endpoints", { name: "large", role: "planner", ...model });
  await api("/endpoints/large/rename", { to: "retired" });
  await api("/endpoints/retired/archive", {});
  await api("/rules", { kind: "never", site: "depot", target: "sign out" });

  const suite = await readDocument(join(exampleFolder, "suite.yaml"));
  const tasks = suite.tasks.slice(0, 1);
  await withFile("suite", { ...suite, tasks, maxSteps: 3 }, "--no-check");
  const person = ["--script", join(exampleFolder, "person.js"), "--out", join(scratch, "shown")];
  await mustRun(["record", "depot", "--episodes", "2", ...person], env);
  const dataset = "depot-demonstrations";
  const trained = await withFile("run", {
    name: "depot",
    recipe: "fine-tune",
    dataset,
    steps: 200,
    batchSize: 8,
    network: { width: 16, layers: 1, grounderLayers: 1 },
  });
  const evaluate = (name: string, settings: object) =>
    withFile("run", { name, recipe: "evaluate", agent: "depot", ...settings });
  const scored = await evaluate("offline", { dataset });
  // Screenshots are large, so only one episode has them.
  const ranked = await evaluate("ranked", { suite: "depot", screenshots: false });
  const seen = await evaluate("seen", { suite: "depot", seeds: [900_000] });

  const [board] = (await api("/leaderboards")).items;
  const share = await api("/shares", { board: board.key });
  const [episode] = (await api(`/experiments/${seen.id}/episodes`)).items;
  const [result] = (await api(`/experiments/${scored.id}/results`)).items;
  const skills = await furnishSkills(asAdmin, { depot, dataset, episode: episode.id });
  const runs = [ranked, trained, scored, ...skills.runs].map(({ id }) => `/experiments/${id}`);
  const answers: Facts["answers"] = {};
  for (const path of [
    ...runs,
    `${runs[0]}/episodes`,
    `/results/${result.id}/steps`,
    `/datasets/${dataset}`,
    ...["/agents/depot", "/leaderboards", "/members", "/rules", "/suites/depot"],
    "/endpoints/large",
    ...skills.reads,
  ]) {
    answers[path] = await api(path);
  }
  const { steps, instruction } = await api(`/episodes/${episode.id}`);
  const shown = await api(`/datasets/${dataset}/steps?split=train`);
  const { planner } = await api("/agents/depot");

  return {
    tokens: { admin: token, member: own.secret },
    member,
    siteCookie,
    sharedPage: new URL(share.url).pathname,
    answers,
    paths: [
      ...[
        ...runs.flatMap((run) =>
          ["stages", "curves", "logs", "reports", "results", "document"].map(
            (part) => `${run}/${part}`,
          ),
        ),
        ...[`/episodes/${episode.id}`, `/results/${result.id}/failures`],
        ...["/agents/depot/lineage", `/models/${planner.id}/onnx`, "/imports", "/sites/depot"],
        `/datasets/${dataset}/steps?split=train`,
      ].map((path) => `/api/v1${path}`),
      ...[
        ...runs,
        `/episodes/${episode.id}`,
        `/datasets/${dataset}`,
        "/agents/depot",
        "/leaderboard",
        ...skills.pages,
      ],
    ],
    screenshots: [...new Set(JSON.stringify([steps, shown]).match(/(?<="image":")\w{64}/g))],
    act: await firstAct(asAdmin, "depot", { episode: episode.id, instruction }),
    acts: skills.acts,
  };
}
