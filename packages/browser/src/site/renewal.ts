import { at, messageOf } from "@tandem/core/common";
import {
  type Credentials,
  type SignIn,
  type SiteAccess,
  signInFor,
  signInSchema,
} from "@tandem/core/environments";
import type { Locator, Page } from "playwright-core";
import type { Tab } from "../chromium.ts";
import { Overdue, withDeadline } from "../deadline.ts";
import { isDocumentLost } from "../driver/frames.ts";
import { acceptDialog } from "./dialogs.ts";
import type { SessionOptions } from "./session-options.ts";
import { SignInExpired } from "./sign-in.ts";

/** How long each page of a sign-in may take to show or to answer. */
const PAGE_MS = 10_000;
const SCRIPT_MS = 30_000;
const PASSWORD = "input[type=password]:visible";
const NAME = "input:is([type=text], [type=email], [type=tel], :not([type])):read-write:visible";
const BUTTON =
  "xpath=following::*[self::button or @type='submit' or @role='button'][normalize-space() or @value]";

/** What it takes of a `SiteSession`. */
interface Session {
  tab: Tab;
  blocked: { origin: string }[];
  open(url: string): Promise<unknown>;
  read(): Promise<unknown>;
  close(): Promise<void>;
}

/** Signs in, in a session of its own: that starts signed out, and may use what agents are forbidden. */
export async function renewSignIn(
  site: SiteAccess,
  start: (options: SessionOptions) => Promise<Session>,
): Promise<SignIn> {
  const { signIn: _, credentials, signInScript, ...signedOut } = site;
  const session = await start({ site: signedOut, readsText: false, onDialog: acceptDialog });
  const { page } = session.tab;
  page.setDefaultTimeout(PAGE_MS);
  try {
    await session.open(site.signInUrl ?? at(site.origins, 0));
    if (signInScript !== undefined) await runScript(page, signInScript, credentials);
    else if (credentials) await fillForm(page, credentials);
    await session.read();
    const state = await withDeadline("Reading the sign-in", PAGE_MS, page.context().storageState());
    return signInFor(site.origins, signInSchema.parse(state));
  } catch (error) {
    const blocked = session.blocked.map(({ origin }) => origin).join(", ");
    const hint = blocked && `. It asked for origins that the site lacks: ${blocked}`;
    throw new SignInExpired(site, `${messageOf(error).replace(/\.$/, "")}${hint}`);
  } finally {
    await session.close();
  }
}

async function runScript(page: Page, script: string, credentials?: Credentials): Promise<void> {
  const given = JSON.stringify(credentials ?? {});
  const call = `(async ({ username, password }) => {${script}\n})(${given}).then(() => {})`;
  try {
    await withDeadline("its script", SCRIPT_MS, page.evaluate(call));
  } catch (error) {
    if (error instanceof Overdue) throw error;
    if (isDocumentLost(error)) return;
    // Its message could quote the script, or a secret in it.
    const [kind = "an error"] = /\b[A-Za-z]+Error\b/.exec(messageOf(error)) ?? [];
    throw new Error(`its script failed with ${kind}`);
  }
}

async function fillForm(page: Page, { username, password }: Credentials): Promise<void> {
  const secret = page.locator(PASSWORD).first();
  const named = page.locator(NAME);
  await orFail("its sign-in page has no field", secret.or(named).first().waitFor());
  const hasOnePage = await secret.isVisible();
  // The name is asked for just before the password, or else alone on a page of its own.
  const name = hasOnePage
    ? secret.locator("xpath=preceding::input").and(named).last()
    : named.last();
  if (await name.isVisible()) await orFail("the name was not taken", enter(name, username));
  if (!hasOnePage) {
    await orFail("the name could not be sent", send(name));
    await orFail("no password was asked for", secret.waitFor());
  }
  await orFail("the password was not taken", enter(secret, password));
  await orFail("the password could not be sent", send(secret));
  await orFail("its form did not accept the credentials", secret.waitFor({ state: "hidden" }));
}

async function enter(field: Locator, text: string): Promise<void> {
  await field.clear();
  await field.pressSequentially(text);
}

/** Enter sends nothing from a field outside a form, where the next button with a caption does. */
async function send(field: Locator): Promise<void> {
  if (await field.evaluate((input) => input.closest("form") !== null)) await field.press("Enter");
  else await field.locator(BUTTON).filter({ visible: true }).first().click();
}

/** Playwright's own errors quote what was typed. */
function orFail(cause: string, work: Promise<void>): Promise<void> {
  return work.catch(() => Promise.reject(new Error(cause)));
}
