import {
  aimsAt,
  type Forbidden,
  isForbiddenControl,
  isForbiddenDrop,
  type PageState,
  withoutForbidden,
} from "@tandem/core/environments";
import type { Action, Element, Screen } from "@tandem/core/gui";
import { ElementIds } from "./element-ids.ts";
import type { Front, Reading } from "./front.ts";
import { hidePasswords, hidePasswordsInUrl } from "./passwords.ts";
import type { SessionOptions } from "./session-options.ts";

/** Makes the screens of one visit from its readings, and holds all that it remembers of them. */
export class Screens {
  readonly ids = new ElementIds();
  /** What pages have put into password fields themselves. No screen shows it. */
  readonly filledPasswords = new Set<string>();
  last: Screen = {};
  /** What checks see of the last one. */
  page: PageState = { url: "about:blank", text: "", elements: [] };
  hasActed = false;
  private offLimits: Element[] = [];
  private readonly typed = new Set<string>();

  constructor(
    private readonly front: Front,
    private readonly forbidden: Forbidden,
    private readonly options: Pick<SessionOptions, "saveScreenshot" | "hidesTypedPasswords">,
  ) {}

  follow(action: Action): void {
    this.hasActed = true;
    if (action.type === "type" && !this.options.hidesTypedPasswords)
      this.typed.add(action.text.trimEnd());
  }

  /** Whether an action is aimed at a forbidden control of the last screen. */
  forbids(action: Action): boolean {
    return (
      aimsAt(action, this.offLimits) || isForbiddenDrop(this.forbidden, action, this.page.elements)
    );
  }

  withoutPasswords(elements: Element[]): Element[] {
    const isTyped = (value: string): boolean => this.typed.has(value);
    for (const { role, value } of elements)
      if (role === "password" && value && !isTyped(value)) this.filledPasswords.add(value);
    return hidePasswords(elements, isTyped);
  }

  async show({ report, ...seen }: Reading): Promise<Screen> {
    const { front, forbidden } = this;
    const { saveScreenshot } = this.options;
    const found = report ? this.ids.published(report.loadedFrom, seen.elements) : seen.elements;
    const downloads = await front.downloads.settle();
    const url = report?.url ?? front.windows.current.driver.tab.page.url();
    this.page = { url, text: seen.text, elements: found, downloads: front.downloads.files };
    this.offLimits = found.filter((element) => isForbiddenControl(forbidden, element));
    const elements = [
      ...found.map((element) => withoutForbidden(forbidden, element)),
      ...front.notices,
    ];
    const picture = saveScreenshot && { image: await saveScreenshot(await front.picture()) };
    this.last = {
      url: hidePasswordsInUrl(url, this.filledPasswords),
      title: report?.title,
      ...front.viewport,
      ...picture,
      elements,
      ...(downloads.length > 0 && { downloads }),
    };
    return this.last;
  }
}
