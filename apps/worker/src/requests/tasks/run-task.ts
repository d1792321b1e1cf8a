import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@tandem/core/common";
import { carryOut, choose, type Order, Secrets } from "@tandem/core/tasks";
import {
  accessTo,
  addTaskStep,
  endTask,
  findSite,
  getAgent,
  isConnectionError,
  isTaskRunning,
  openOrder,
  recordVisit,
  type Site,
  type Task,
  type TaskEnd,
  taskTopic,
  traitsOf,
} from "@tandem/db";
import { SiteSession } from "../../browser/index.ts";
import type { Desk } from "../desk.ts";
import { TaskPage } from "./task-page.ts";

const LOOK_MS = 2_000;

interface Visit {
  task: Task;
  order: Order;
  site: Site;
  session: SiteSession;
}

async function work({ task, order, site, session }: Visit, desk: Desk): Promise<TaskEnd> {
  const { db, blobs } = desk.store;
  const { spec } = await getAgent(db, task.agentId);
  const { looks, compact, newcomer } = await traitsOf(db, spec);
  const page = new TaskPage(session, order, {
    save: (image) => blobs.put(image),
    needed: looks,
  });
  // Other planners can finish by themselves. One that knows the site may need steps that no word names.
  const stopFor = newcomer ? "always" : compact ? "unchecked" : "never";
  const { ending, sight } = await carryOut(
    {
      instruction: task.instruction,
      maxSteps: task.maxSteps,
      site: site.name,
      avoidRepeats: spec.avoidRepeats,
      stopFor,
      // Asked for at each step, since other tasks may have pushed its models out meanwhile.
      choose: async (situation) =>
        choose({ agent: await desk.workbench.agent(spec), newcomer }, situation),
      act: (action) => page.act(action),
      onStep: (step, index) => addTaskStep(db, task.id, index, step),
    },
    await page.open(),
  );
  const { passes: success, url: finalUrl, screen: finalScreen } = sight;
  return { status: "succeeded", success, ending, finalUrl, finalScreen };
}

/** Gives the work up as soon as the task is cancelled. Closing its session then stops it. */
async function workUnlessCancelled(visit: Visit, desk: Desk): Promise<TaskEnd> {
  const { db, notices } = desk.store;
  const watch = await notices.watch(taskTopic(visit.task.id));
  let isOver = false;
  const cancellation = async (): Promise<TaskEnd> => {
    while (!isOver && (await isTaskRunning(db, visit.task.id))) await watch.next(LOOK_MS);
    return { status: "cancelled" };
  };
  try {
    return await Promise.race([work(visit, desk), cancellation()]);
  } finally {
    isOver = true;
    watch.close();
  }
}

/** Waits out an outage of the database: while this process lives, nothing else would end the task. */
async function report(task: Task, end: TaskEnd, desk: Desk): Promise<void> {
  try {
    await endTask(desk.store.db, task.id, end);
  } catch (error) {
    if (!isConnectionError(error)) throw error;
    await sleep(LOOK_MS);
    await report(task, end, desk);
  }
}

export async function runTask(task: Task, desk: Desk): Promise<void> {
  const { store, workbench, leaving } = desk;
  let secrets = new Secrets({});
  let visit: Visit | undefined;
  let end: TaskEnd;
  try {
    const order = openOrder(store, task);
    secrets = new Secrets(order.secrets);
    const site = await findSite(store.db, task.siteId);
    if (!site) throw new Error("Its site has been deleted.");
    const access = { site: accessTo(store, site), deadlineMs: order.pageSeconds * 1000 };
    visit = { task, order, site, session: await SiteSession.start(workbench.chromium, access) };
    end = await workUnlessCancelled(visit, desk);
  } catch (error) {
    // Only the masked message is kept: a stack or a cause could quote what was typed.
    end = { status: "failed", error: secrets.mask(messageOf(error)) };
  }
  if (leaving.aborted) return;

  const blocked = (visit?.session.blocked ?? []).map((each) => ({
    ...each,
    origin: secrets.mask(each.origin),
  }));
  await Promise.all([
    report(task, { ...end, blockedOrigins: blocked.map(({ origin }) => origin) }, desk),
    visit?.session.close(),
  ]);
  if (!visit) return;
  await recordVisit(store.db, visit.site, { blocked, signInExpired: visit.session.signInExpired });
}
