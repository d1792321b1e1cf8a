import type { Action, Element, Point, Screen } from "@tandem/core/gui";
import { afterAll, expect, onTestFinished } from "vitest";
import { SiteSession } from "../site/session.ts";
import type { SessionOptions } from "../site/session-options.ts";
import { startServer, type TestServer } from "./server.ts";
import { named, testChromium } from "./setup.ts";

/** A session that a test works by the names on its last screen. An unexpected refusal fails the test. */
export class Visit {
  constructor(
    readonly session: SiteSession,
    public screen: Screen,
  ) {}

  get texts(): string[] {
    return (this.screen.elements ?? []).map(({ text, label }) => text ?? label ?? "");
  }

  /** By its name, or by `role:` and its role. A control wins over the text that labels it. */
  find(name: string): Element {
    const { elements = [] } = this.screen;
    const controls = elements.filter(({ states }) => states?.includes("clickable"));
    return (
      elements.find(({ role }) => `role:${role}` === name) ??
      controls.find(({ text, label }) => text === name || label === name) ??
      named(this.screen, name)
    );
  }

  middleOf(name: string): Point {
    const [x1, y1, x2, y2] = this.find(name).box ?? [0, 0, 0, 0];
    return [Math.round((x1 + x2) / 2), Math.round((y1 + y2) / 2)];
  }

  shows(textVisible: string): boolean {
    return this.session.passes({ textVisible });
  }

  /** Returns the refusal. */
  async attempt(action: Action): Promise<string | undefined> {
    const { screen, refusal } = await this.session.step(action);
    this.screen = screen;
    return refusal;
  }

  async act(action: Action): Promise<void> {
    expect(await this.attempt(action)).toBeUndefined();
  }

  click(name: string): Promise<void> {
    return this.act({ type: "click", element: this.find(name).id });
  }

  point(name: string): Promise<void> {
    return this.act({ type: "click", point: this.middleOf(name) });
  }

  type(name: string, text: string): Promise<void> {
    return this.act({ type: "type", element: this.find(name).id, text });
  }

  /** Reads the page until the text is on the screen. */
  async sees(text: string): Promise<void> {
    const read = async (): Promise<string[]> => {
      if (!this.texts.includes(text)) this.screen = await this.session.read();
      return this.texts;
    };
    await expect.poll(read, { timeout: 10_000 }).toContain(text);
  }
}

export interface TestSite {
  home: TestServer;
  /** Of another site, so its frames have a process of their own. */
  friend: TestServer;
  /** Serves the page, and opens it in a session that lasts for one test. */
  visit(html: string, options?: Partial<SessionOptions>): Promise<Visit>;
  open(url: string, options: SessionOptions): Promise<Visit>;
}

/** `say(text)` writes at the page's end. */
export const HEAD = `<!doctype html><meta charset="utf-8"><script>
  function say(text) { document.body.appendChild(document.createElement("p")).append(text) }
</script>`;

/** A browser and two origins, until the tests of the file are over. */
export async function testSite(): Promise<TestSite> {
  const chromium = testChromium();
  afterAll(() => chromium.close());
  const [home, friend] = await Promise.all([startServer(), startServer("localhost")]);
  const site = { name: "home", origins: [home.origin, friend.origin] };
  const open: TestSite["open"] = async (url, options) => {
    const session = await SiteSession.start(chromium, options);
    onTestFinished(() => session.close());
    return new Visit(session, await session.open(url));
  };
  return {
    home,
    friend,
    open,
    visit: (html, options) => open(home.serve(`${HEAD}${html}`), { site, ...options }),
  };
}
