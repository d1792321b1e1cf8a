import { SiteSession } from "@tandem/browser";
import { InputError, messageOf } from "@tandem/core/common";
import { type Box, nameTarget } from "@tandem/core/gui";
import {
  type PendingWrite as HeldStep,
  pngDataUrl,
  runTask,
  Secrets,
  TaskPage,
  type TaskStep,
  WriteDeclined,
} from "@tandem/core/serving";
import { blackOut } from "@tandem/core/serving/pictures";
import type { Page } from "playwright-core";
import type { Models } from "./models.ts";
import { type Order, parseOrder } from "./order.ts";
import type { Agent, PendingWrite, RunOptions, RunResult, Step } from "./types.ts";

const pagesInUse = new WeakSet<Page>();

function stepOf({ url, action, screen, refusal }: TaskStep): Step {
  const target = action ? nameTarget(action, screen) : null;
  return { url, action, target, ...(refusal !== undefined && { refusal }) };
}

function pendingOf({ url, action, screen, critique, requests }: HeldStep): PendingWrite {
  const write = { url, action, target: nameTarget(action, screen), requests };
  if (!critique) return write;
  return { ...write, critique: { score: critique.score, accepted: critique.accepted } };
}

async function asDataUrl(image: Uint8Array, boxes: Box[]): Promise<string> {
  return pngDataUrl(await blackOut(image, boxes));
}

function borrow(
  page: Page,
  order: Order,
  { traits, hasCritic }: Models,
  approve: RunOptions["approve"],
): Promise<TaskPage<SiteSession>> {
  const site = { name: order.url, origins: order.origins };
  return TaskPage.start((rules) => SiteSession.borrow(page, { ...rules, site }), {
    site: order,
    order,
    savePicture: traits.looks ? asDataUrl : undefined,
    needsPictures: traits.looks,
    hasCritic,
    async approve(write) {
      if ((await approve?.(pendingOf(write))) !== true) throw new WriteDeclined(write);
    },
  });
}

async function play(
  page: TaskPage<SiteSession>,
  { instruction, maxSteps, site }: Order,
  { avoidRepeats, traits, choose }: Models,
): Promise<Omit<RunResult, "blockedOrigins">> {
  const steps: Step[] = [];
  try {
    const { ending, success, answer } = await runTask(
      {
        ...{ instruction, maxSteps, site, avoidRepeats, traits, choose },
        act: (move) => page.act(move),
        settle: (current) => page.settle(current),
        onStep: async (step) => void steps.push(stepOf(step)),
      },
      await page.look(),
    );
    return { ending, success, answer: answer ?? null, steps, pending: null };
  } catch (error) {
    if (!(error instanceof WriteDeclined)) throw error;
    const pending = pendingOf(error.write);
    return { ending: error.ending, success: false, answer: null, steps, pending };
  }
}

/** A stack or a cause could quote what was typed, so an error that shows a secret is replaced whole. */
function withoutSecrets(error: unknown, secrets: Secrets): unknown {
  const masked = secrets.mask(messageOf(error));
  return masked === messageOf(error) ? error : new Error(masked);
}

export function agentOn(models: Models): Agent {
  async function run(
    page: Page,
    instruction: string,
    options: RunOptions = {},
  ): Promise<RunResult> {
    const order = parseOrder(page.url(), instruction, options);
    const secrets = new Secrets(order.secrets);
    if (pagesInUse.has(page))
      throw InputError.at("page", "has a run in progress. Await that one first.");
    pagesInUse.add(page);
    let taskPage: TaskPage<SiteSession> | undefined;
    try {
      taskPage = await borrow(page, order, models, options.approve);
      const result = await play(taskPage, order, models);
      const blockedOrigins = taskPage.session.blocked.map(({ origin }) => secrets.mask(origin));
      return { ...result, blockedOrigins };
    } catch (error) {
      throw withoutSecrets(error, secrets);
    } finally {
      await taskPage?.session.close();
      pagesInUse.delete(page);
    }
  }
  return { name: models.name, version: models.version, run };
}
