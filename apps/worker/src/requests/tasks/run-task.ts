import { setTimeout as sleep } from "node:timers/promises";
import { SiteSession, succeedsWithin } from "@tandem/browser";
import type { AgentSpec } from "@tandem/core/agents";
import { messageOf } from "@tandem/core/common";
import { EpisodeStopped } from "@tandem/core/environments";
import {
  choose,
  runTask,
  Secrets,
  TaskPage,
  type TaskRequest,
  WriteDeclined,
} from "@tandem/core/serving";
import { blackOut } from "@tandem/core/serving/pictures";
import {
  accessTo,
  addTaskStep,
  endTask,
  findSiteForTask,
  getAgent,
  isConnectionError,
  isTaskUnderWay,
  openOrder,
  putDownload,
  recordVisit,
  reportWrite,
  type Site,
  type Task,
  type TaskEnd,
  taskTopic,
  traitsOf,
} from "@tandem/db";
import { SiteWatch } from "../../environments/site/watch.ts";
import type { RequestContext } from "../context.ts";
import type { Idle } from "../serve.ts";
import { awaitApproval } from "./approval.ts";

const LOOK_MS = 2_000;

interface Visit {
  task: Task;
  site: Site;
  spec: AgentSpec;
  order: TaskRequest;
  page: TaskPage<SiteSession>;
  siteWatch: SiteWatch;
  /** Aborted when the task is over, whatever its work is doing. */
  over: AbortController;
}

async function startVisit(
  task: Task,
  order: TaskRequest,
  context: RequestContext,
  idle: Idle,
): Promise<Visit> {
  const { store, runner } = context;
  const { db, blobs } = store;
  const site = await findSiteForTask(db, task);
  if (!site) throw new Error("Its site has been deleted.");
  const { spec } = await getAgent(db, task.agentId);
  const over = new AbortController();
  const siteWatch = await SiteWatch.open(store, site, () => findSiteForTask(db, task));
  try {
    const approval = { store, task, seconds: order.approvalSeconds, signal: over.signal };
    const access = accessTo(store, site);
    const own = {
      site: access,
      // A file may hold a secret in any form.
      saveDownload: new Secrets(order.secrets).isEmpty
        ? (name: string, bytes: Uint8Array) => putDownload(blobs, name, bytes)
        : undefined,
    };
    const page = await TaskPage.start(
      (rules) => SiteSession.start(runner.chromium, { ...own, ...rules }),
      {
        site: access,
        order,
        savePicture: async (image, boxes) => blobs.put(await blackOut(image, boxes)),
        needsPictures: (await traitsOf(db, spec)).looks,
        hasCritic: spec.guidance !== undefined,
        async approve(write) {
          await idle(awaitApproval(write, approval));
          await siteWatch.check();
        },
      },
    );
    return { task, site, spec, order, page, siteWatch, over };
  } catch (error) {
    siteWatch.close();
    throw error;
  }
}

async function open(session: SiteSession, { url, pageSeconds }: TaskRequest): Promise<void> {
  await session.open(url);
  if (session.hasDialog) return;
  // A long page can take more time to arrive than a reading waits. One that never ends is read as it is.
  const arrival = session.tab.page.waitForLoadState("domcontentloaded", { timeout: 0 });
  await succeedsWithin(pageSeconds * 1000, arrival);
}

async function work(
  { task, site, spec, order, page, siteWatch }: Visit,
  context: RequestContext,
): Promise<TaskEnd> {
  const { db } = context.store;
  const traits = await traitsOf(db, spec);
  await open(page.session, order);
  const { ending, success, answer, sight } = await runTask(
    {
      instruction: task.instruction,
      maxSteps: task.maxSteps,
      site: site.name,
      avoidRepeats: spec.avoidRepeats,
      traits,
      async choose(situation) {
        // Asked for at each step, since other tasks may have pushed its models out meanwhile.
        const agent = await context.runner.agent(spec);
        const choice = await choose(agent, situation);
        await siteWatch.check();
        return choice;
      },
      act: (move) => page.act(move),
      settle: (current) => page.settle(current),
      onStep: (step, index) => addTaskStep(db, task.id, index, step),
    },
    await page.look(),
  );
  const { url: finalUrl, screen: finalScreen } = sight;
  return { status: "succeeded", success, ending, answer, finalUrl, finalScreen };
}

/** Gives the work up as soon as the task is cancelled or its site changes. Closing its page stops it. */
async function workUnlessStopped(visit: Visit, context: RequestContext): Promise<TaskEnd> {
  const { db, notices } = context.store;
  const { task, siteWatch, over } = visit;
  const watch = await notices.watch(taskTopic(task.id));
  siteWatch.signal.addEventListener("abort", watch.close);
  const stop = async (): Promise<TaskEnd> => {
    while (!over.signal.aborted) {
      siteWatch.signal.throwIfAborted();
      if (!(await isTaskUnderWay(db, task.id))) break;
      await watch.next(LOOK_MS);
    }
    return { status: "cancelled" };
  };
  try {
    return await Promise.race([work(visit, context), stop()]);
  } catch (error) {
    if (error instanceof WriteDeclined && error.ending === "vetoed")
      await reportWrite(db, task.id, error.write, "vetoed");
    throw error;
  } finally {
    over.abort();
    watch.close();
  }
}

function endAfter(error: unknown, secrets: Secrets): TaskEnd {
  if (error instanceof WriteDeclined) {
    // A page may already show success for a write that it never got to send.
    const { url: finalUrl, screen: finalScreen } = error.write;
    return { status: "succeeded", success: false, ending: error.ending, finalUrl, finalScreen };
  }
  // Only the masked message is kept: a stack or a cause could quote what was typed.
  const cause = error instanceof EpisodeStopped ? error.reason : messageOf(error);
  return { status: "failed", error: secrets.mask(cause) };
}

/** Waits out an outage of the database: while this process lives, nothing else would end the task. */
async function report(task: Task, end: TaskEnd, context: RequestContext): Promise<void> {
  try {
    await endTask(context.store.db, task.id, end);
  } catch (error) {
    if (!isConnectionError(error)) throw error;
    await sleep(LOOK_MS);
    await report(task, end, context);
  }
}

export async function serveTask(task: Task, context: RequestContext, idle: Idle): Promise<void> {
  const { store, leaving } = context;
  let secrets = new Secrets({});
  let visit: Visit | undefined;
  let end: TaskEnd;
  try {
    const order = openOrder(store, task);
    secrets = new Secrets(order.secrets);
    visit = await startVisit(task, order, context, idle);
    end = await workUnlessStopped(visit, context);
  } catch (error) {
    end = endAfter(error, secrets);
  }
  visit?.siteWatch.close();
  if (leaving.aborted) return;

  const session = visit?.page.session;
  const blocked = (session?.blocked ?? []).map((each) => ({
    ...each,
    origin: secrets.mask(each.origin),
  }));
  await Promise.all([
    report(task, { ...end, blockedOrigins: blocked.map(({ origin }) => origin) }, context),
    session?.close(),
  ]);
  if (!visit) return;
  const { signInExpired, renewedSignIn } = visit.page.session;
  await recordVisit(store, visit.site, { blocked, signInExpired, renewedSignIn });
}
