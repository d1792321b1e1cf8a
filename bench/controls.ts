import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type Chromium, SiteSession } from "@tandem/browser";
import { testChromium } from "@tandem/browser/testing";
import { InputError, sum } from "@tandem/core/common";
import type { SiteAccess } from "@tandem/core/environments";
import type { Element } from "@tandem/core/gui";
import type { CDPSession } from "playwright-core";
import { type App, appFolders, readApp } from "../apps/worker/src/environments/app/folder.ts";
import { AppInstance } from "../apps/worker/src/environments/app/instance.ts";
import { cacheFolder } from "../bin/folders.js";
import { type Benchmark, rounded } from "./benchmark.ts";

const TARGET = 0.98;
const APP_PAGES = fileURLToPath(new URL("fixtures/app-pages.txt", import.meta.url));

/** Chromium's roles of controls, each with the role that a screen should give. */
const ROLES = new Map<string, string>([
  ...`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio
    searchbox slider spinbutton switch tab textbox treeitem`
    .split(/\s+/)
    .map((role): [string, string] => [role, role]),
  // ARIA has no role for these native controls.
  ["DisclosureTriangle", "button"],
  ["DisclosureTriangleGrouped", "button"],
  ["ColorWell", "textbox"],
  ["Date", "textbox"],
  ["DateTime", "textbox"],
  ["InputTime", "textbox"],
]);

/** The ids on the last screen that could stand for a node. Null for a part of a native control. */
const IDS_OF_NODE = `function () {
  const host = this.getRootNode().host;
  if (host?.matches("input, select, textarea, video, audio")) return null;
  const list = this.closest("select");
  if (list && list !== this && !list.multiple && list.size <= 1) return null;
  return [this, ...(this.labels ?? []), ...this.querySelectorAll("*")]
    .flatMap((node) => top.__tandem.idOf(node) ?? []);
}`;

interface Control {
  role: string;
  name: string;
  listed?: Element;
}

/** `captioned`: Chromium has no name for it, and the screen gives it the text beside it. */
type Verdict = "same" | "captioned" | "other name" | "other role" | "not listed";

/** Chromium applies `text-transform`, and keeps the characters of icon fonts. */
const spelling = (name: string): string => name.replace(/[\s\p{Co}]/gu, "").toLowerCase();

function verdictOn({ role, name, listed }: Control): Verdict {
  if (!listed) return "not listed";
  if (listed.role !== role) return "other role";
  if (spelling(listed.label ?? listed.text ?? "") === spelling(name)) return "same";
  return spelling(name) === "" ? "captioned" : "other name";
}

async function controlsOf(devtools: CDPSession, elements: readonly Element[]): Promise<Control[]> {
  const controls: Control[] = [];
  const frames = [(await devtools.send("Page.getFrameTree")).frameTree];
  for (const { frame, childFrames = [] } of frames) {
    frames.push(...childFrames);
    const { nodes } = await devtools.send("Accessibility.getFullAXTree", { frameId: frame.id });
    const found = nodes.map(async ({ ignored, role: given, name, backendDOMNodeId }) => {
      const role = ROLES.get(String(given?.value));
      if (ignored || !role) return [];
      const { object } = await devtools.send("DOM.resolveNode", {
        backendNodeId: backendDOMNodeId,
      });
      const { result } = await devtools.send("Runtime.callFunctionOn", {
        objectId: object.objectId,
        functionDeclaration: IDS_OF_NODE,
        returnByValue: true,
      });
      if (result.value === null) return [];
      const listed = elements.find(({ id }) => id === result.value?.[0]);
      return [{ role, name: String(name?.value ?? ""), listed }];
    });
    controls.push(...(await Promise.all(found)).flat());
  }
  return controls;
}

async function visit(chromium: Chromium, url: string, site: SiteAccess): Promise<Control[]> {
  const session = await SiteSession.start(chromium, { site });
  try {
    await session.open(url);
    const { elements = [] } = await session.read();
    const { page } = session.tab;
    return await controlsOf(await page.context().newCDPSession(page), elements);
  } finally {
    await session.close();
  }
}

async function addressesIn(paths: readonly string[]): Promise<string[]> {
  const texts = await Promise.all(paths.map((path) => readFile(path, "utf8")));
  const urls = texts.flatMap((text) => text.match(/\S+/g) ?? []);
  const wrong = urls.find((url) => !URL.canParse(url));
  if (wrong) throw InputError.at(wrong, "is not a URL.");
  if (urls.length === 0) throw InputError.at("controls", "needs a file with a page's URL a line.");
  return urls;
}

/** The share of the controls in Chromium's accessibility tree that screens list, with their role and name. */
export const controls: Benchmark = async ({ paths }) => {
  const chromium = testChromium();
  const apps = await Promise.all(
    Object.values(appFolders(process.env.TANDEM_APPS)).flat().map(readApp),
  );
  const instances = new Map<App, AppInstance>();
  /** A page of an app that has a folder is opened on an instance of it. */
  async function siteAt(url: string): Promise<SiteAccess> {
    const { origin } = new URL(url);
    const app = apps.find((each) => each.origin === origin);
    if (!app) return { name: "measured", origins: [origin] };
    const host = { cacheFolder: cacheFolder(), log: console.error };
    const instance = instances.get(app) ?? (await AppInstance.start(app, host));
    instances.set(app, instance);
    return instance.site;
  }
  const pages: { url: string; controls: number; same: number; others: string[] }[] = [];
  const verdicts: Partial<Record<Verdict, number>> = {};
  try {
    for (const url of await addressesIn(paths.length > 0 ? paths : [APP_PAGES])) {
      const found = await visit(chromium, url, await siteAt(url));
      const others = found.flatMap((control) => {
        const { role, name, listed } = control;
        const verdict = verdictOn(control);
        verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
        const given = listed ? `, as ${listed.role} '${listed.label ?? listed.text ?? ""}'` : "";
        return verdict === "same" ? [] : `${verdict}: ${role} '${name}'${given}`;
      });
      pages.push({ url, controls: found.length, same: found.length - others.length, others });
    }
  } finally {
    await Promise.all([chromium.close(), ...[...instances.values()].map((each) => each.stop())]);
  }
  const total = sum(pages.map((page) => page.controls));
  const share = (verdicts.same ?? 0) / total;
  return {
    figures: { controls: total, share: rounded(share), verdicts, pages },
    misses: share >= TARGET ? [] : [`${rounded(share)} of the controls agree, not ${TARGET}`],
  };
};
