import {
  publicPart,
  type TaskRequest,
  type TaskStatus,
  type TaskStep,
  taskRequestSchema,
} from "@tandem/core/serving";
import { and, desc, eq, getTableColumns, gte, inArray, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { notice } from "../../notices.ts";
import { agents } from "../../schema/models.ts";
import { sites } from "../../schema/sites.ts";
import { taskSteps, tasks } from "../../schema/tasks.ts";
import type { Database, Store } from "../../store.ts";
import { taskCost } from "../endpoints/spending.ts";
import { onlyRow } from "../only-row.ts";
import {
  orderOf,
  type Page,
  type PageRequest,
  pageByOffset,
  readCursor,
  type Sort,
  toPage,
} from "../page.ts";
import { laneTopic } from "../scheduling/requests.ts";
import { siteOfOrder } from "./sites.ts";

export type Task = typeof tasks.$inferSelect;

/** Hears of each step and change of status. */
export const taskTopic = (id: string): string => `task ${id}`;
const taskNotice = notice(sql`${taskTopic("")} || ${tasks.id}`);

/** Queues a task, and returns its id. Throws `InputError`. */
export async function submitTask(
  { db, vault }: Store,
  agentId: string,
  order: TaskRequest,
  submittedBy: string,
): Promise<string> {
  const shown = publicPart(order);
  const site = await siteOfOrder(db, order);
  const { maxSteps, dryRun, approval = site.approval } = order;
  const settings = {
    siteId: site.id,
    maxSteps,
    dryRun,
    approval: dryRun ? "writes" : approval,
  } as const;
  const sealedOrder = vault.seal(JSON.stringify(order));
  const rows = await db
    .insert(tasks)
    .values({ ...shown, ...settings, agentId, sealedOrder, submittedBy })
    .returning({ id: tasks.id, notice: notice(laneTopic("browser")) });
  return onlyRow(rows, "new task").id;
}

export function openOrder({ vault }: Store, { sealedOrder }: Task): TaskRequest {
  if (sealedOrder === null) throw new Error("The task has ended");
  return taskRequestSchema.parse(JSON.parse(vault.open(sealedOrder)));
}

const isQueued = eq(tasks.status, "queued");
const isUnderWay = inArray(tasks.status, ["running", "waiting"]);

export async function hasQueuedTask(db: Database): Promise<boolean> {
  return (await db.$count(tasks, isQueued)) > 0;
}

/** The oldest first. A task changes a real site, so it is taken once and never run again. */
export function takeTasks(db: Database, worker: string, limit: number): Promise<Task[]> {
  const oldest = db
    .select({ id: tasks.id })
    .from(tasks)
    .where(isQueued)
    .orderBy(tasks.createdAt)
    .limit(limit)
    .for("update", { skipLocked: true });
  return db
    .update(tasks)
    .set({ status: "running", worker, startedAt: sql`now()` })
    .where(sql`${tasks.id} = any(array${oldest})`)
    .returning({ ...getTableColumns(tasks), notice: taskNotice });
}

export async function isTaskUnderWay(db: Database, id: string): Promise<boolean> {
  return (await db.$count(tasks, and(eq(tasks.id, id), isUnderWay))) > 0;
}

export async function addTaskStep(
  db: Database,
  taskId: string,
  index: number,
  step: TaskStep,
): Promise<void> {
  await db
    .insert(taskSteps)
    .values({ taskId, index, step })
    .returning({ notice: notice(taskTopic(taskId)) });
}

export type TaskEnd = { status: Exclude<TaskStatus, "queued" | "running" | "waiting"> } & Partial<
  Pick<
    Task,
    "success" | "ending" | "answer" | "error" | "finalUrl" | "finalScreen" | "blockedOrigins"
  >
>;

async function endTasks(db: Database, which: SQL | undefined, end: TaskEnd): Promise<number> {
  const success = end.success ?? sql`case when ${tasks.check} is not null then false end`;
  const ended = await db
    .update(tasks)
    .set({ ...end, success, sealedOrder: null, finishedAt: sql`now()` })
    .where(and(which, or(isQueued, isUnderWay)))
    .returning({ notice: taskNotice });
  return ended.length;
}

/** Drops its secrets too. False when it had already ended. */
export async function endTask(db: Database, id: string, end: TaskEnd): Promise<boolean> {
  return (await endTasks(db, eq(tasks.id, id), end)) > 0;
}

/** For the workers that a condition on their id picks. */
export async function failTasksOf(
  db: Database,
  picks: (worker: SQL) => SQL,
  cause: string,
): Promise<void> {
  const error = `${cause} The task is not run again, since it may have changed the site.`;
  const which = and(isUnderWay, picks(sql`${tasks.worker}`));
  await endTasks(db, which, { status: "failed", error });
}

/** Those that have started on a site. Their workers then close their pages. */
export async function failTasksOn(db: Database, siteId: string, error: string): Promise<void> {
  await endTasks(db, and(isUnderWay, eq(tasks.siteId, siteId)), { status: "failed", error });
}

const { sealedOrder: _sealed, finalScreen: _screen, ...listed } = getTableColumns(tasks);
const summary = {
  ...listed,
  agent: agents.name,
  agentVersion: agents.version,
  site: sites.name,
  cost: taskCost,
};

type TaskSummary = Omit<Task, "sealedOrder" | "finalScreen"> & {
  agent: string;
  agentVersion: number;
  site: string | null;
  cost: number | null;
};

export async function findTask(
  db: Database,
  id: string,
): Promise<(TaskSummary & Pick<Task, "finalScreen">) | undefined> {
  const [task] = await db
    .select({ ...summary, finalScreen: tasks.finalScreen })
    .from(tasks)
    .innerJoin(agents, eq(agents.id, tasks.agentId))
    .leftJoin(sites, eq(sites.id, tasks.siteId))
    .where(eq(tasks.id, id));
  return task;
}

export async function listTaskSteps(
  db: Database,
  id: string,
  from = 0,
): Promise<(TaskStep & { index: number })[]> {
  const rows = await db
    .select()
    .from(taskSteps)
    .where(and(eq(taskSteps.taskId, id), gte(taskSteps.index, from)))
    .orderBy(taskSteps.index);
  return rows.map(({ index, step }) => ({ index, ...step }));
}

export const taskSortKeys = ["instruction", "agent", "site", "submittedBy", "createdAt"] as const;

interface TaskListRequest extends PageRequest {
  status?: TaskStatus;
  /** Words, each of which must occur in its instruction, start URL, agent, site or sender's name. */
  search?: string;
  sort?: Sort<(typeof taskSortKeys)[number]>;
}

/** Without `sort`, newest first. */
export async function listTasks(
  db: Database,
  request: TaskListRequest,
): Promise<Page<TaskSummary>> {
  const { status, search = "", sort, cursor, limit } = request;
  const { instruction, agent, site, submittedBy, createdAt, url } = summary;
  const text = sql`lower(concat_ws(' ', ${instruction}, ${url}, ${agent}, ${site}, ${submittedBy}))`;
  const last = sort ? undefined : readCursor(cursor, z.uuid());
  const before = sql`(select created_at, id from ${tasks} where id = ${last})`;
  const order = sort ? [orderOf(sort, { instruction, agent, site, submittedBy, createdAt })] : [];
  const query = db
    .select(summary)
    .from(tasks)
    .innerJoin(agents, eq(agents.id, tasks.agentId))
    .leftJoin(sites, eq(sites.id, tasks.siteId))
    .where(
      and(
        status && eq(tasks.status, status),
        ...(search.match(/\S+/g) ?? []).map((word) => sql`strpos(${text}, lower(${word})) > 0`),
        last === undefined ? undefined : sql`(${createdAt}, ${tasks.id}) < ${before}`,
      ),
    )
    .orderBy(...order, desc(createdAt), desc(tasks.id));
  if (sort) return pageByOffset(query, request);
  return toPage(await query.limit(limit + 1), limit, ({ id }) => id);
}
