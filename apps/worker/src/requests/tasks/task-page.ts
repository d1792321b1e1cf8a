import type { Action, Screen } from "@tandem/core/gui";
import { mapCheck, type Order, Secrets, type Sight, Veil } from "@tandem/core/tasks";
import { succeedsWithin } from "../../browser/deadline.ts";
import type { SiteSession } from "../../browser/index.ts";
import { blackOut } from "./black-out.ts";

export interface Pictures {
  save(image: Uint8Array): Promise<string>;
  /** The agent cannot work without them. */
  needed: boolean;
}

/** A task's page. Secrets go in through it, and nothing that comes out of it holds one. */
export class TaskPage {
  private readonly secrets: Secrets;
  private readonly veil: Veil;
  private latest: Screen = {};
  private hasTypedSecret = false;

  constructor(
    private readonly session: SiteSession,
    private readonly order: Pick<Order, "url" | "check" | "secrets" | "pageSeconds">,
    private readonly pictures: Pictures,
  ) {
    this.secrets = new Secrets(order.secrets);
    this.veil = new Veil(this.secrets);
  }

  async open(): Promise<Sight> {
    const { session, order } = this;
    await session.open(order.url);
    // A long page can take more time to arrive than a reading waits. One that never ends is read as it is.
    const arrival = session.tab.page.waitForLoadState("domcontentloaded", { timeout: 0 });
    await succeedsWithin(order.pageSeconds * 1000, arrival);
    return this.sightOf(await session.read());
  }

  async act(action: Action): Promise<Sight> {
    const filled =
      action.type === "type" || action.type === "select"
        ? { ...action, text: this.secrets.fill(action.text) }
        : action;
    const { screen, refusal } = await this.session.step(filled);
    if (filled.type === "type" && action.type === "type" && filled.text !== action.text) {
      this.hasTypedSecret = true;
      this.veil.noteTyping(action.text, this.latest, screen);
    }
    return { ...(await this.sightOf(screen)), refusal: refusal && this.secrets.mask(refusal) };
  }

  private async sightOf(read: Screen): Promise<Sight> {
    const { session, secrets, order } = this;
    this.latest = read;
    // A page can draw what was typed where no element tells of it, as on a canvas.
    const image = this.hasTypedSecret && !this.pictures.needed ? undefined : await this.picture();
    const check = order.check && mapCheck(order.check, (text) => secrets.fill(text));
    return {
      url: secrets.mask(session.url),
      screen: { ...this.veil.cover(this.latest).screen, image },
      passes: check ? session.passes(check) : null,
    };
  }

  /** The page may change while it is pictured, so what it shows before and after is painted over. */
  private async picture(): Promise<string> {
    const before = this.veil.cover(this.latest).boxes;
    const image = await this.session.screenshot();
    if (!this.secrets.isEmpty) this.latest = await this.session.read();
    const after = this.veil.cover(this.latest).boxes;
    return this.pictures.save(await blackOut(image, [...before, ...after]));
  }
}
