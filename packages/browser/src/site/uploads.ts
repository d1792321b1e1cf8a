import type { Files } from "@tandem/core/environments";
import type { Action, Element } from "@tandem/core/gui";
import type { FileChooser } from "playwright-core";
import type { Tab } from "../chromium.ts";
import type { Refusal } from "../driver/actions.ts";
import type { PageDriver } from "../driver/page-driver.ts";
import { TAKES_FILES, TAKES_NO_TEXT } from "../driver/refusals.ts";
import type { Timeouts } from "../timeouts.ts";

/** How soon after its press a control opens the file chooser. */
const OPENING_MS = 2_000;

/** Takes the place of the file chooser: typing a file's name into what opens it picks that file. */
export class Uploads {
  /** Open from the press that asked for it until the next action. */
  private chooser?: FileChooser;
  private isOpening = false;

  constructor(
    private readonly timeouts: Timeouts,
    private readonly files: Files = {},
  ) {}

  intercept({ page, session, loan }: Tab): void {
    const onChooser = (chooser: FileChooser): void => {
      this.chooser = chooser;
    };
    page.on("filechooser", onChooser);
    loan?.onEnd(() => page.off("filechooser", onChooser));
    // Playwright tells of it only later, when the page may have been read.
    session.tell("Page.setInterceptFileChooserDialog", { enabled: true });
    session.on("Page.fileChooserOpened", () => {
      this.isOpening = true;
    });
  }

  /** Waits for a chooser that is opening. */
  async settle(): Promise<void> {
    if (this.isOpening) await this.timeouts.until(OPENING_MS, () => this.chooser !== undefined);
    this.isOpening = false;
  }

  get notices(): Element[] {
    if (!this.chooser) return [];
    return [{ id: "file-chooser", role: "status", text: `A file chooser is open. ${this.choice}` }];
  }

  /** Carries out any action, since the page alone can tell whether its target takes text. */
  async act(action: Action, driver: PageDriver): Promise<Refusal> {
    const { chooser } = this;
    this.chooser = undefined;
    if (action.type !== "type") return driver.act(action);
    const { element, point, text } = action;
    if (chooser && element === undefined && !point) return this.pick(chooser, text, driver);

    const refusal = await driver.act(action);
    if (refusal !== TAKES_FILES && refusal !== TAKES_NO_TEXT) return refusal;
    if (!this.namesIn(text)) return refusal === TAKES_FILES ? this.noSuchFile(text) : refusal;
    const pressing =
      this.chooser || this.isOpening
        ? undefined
        : await driver.act({ type: "click", element, point });
    if (pressing) return pressing;
    await this.timeouts.until(OPENING_MS, () => this.chooser !== undefined);
    if (!this.chooser) return "The target was pressed, and opened no file chooser";
    return this.pick(this.chooser, text, driver);
  }

  private async pick(chooser: FileChooser, text: string, driver: PageDriver): Promise<Refusal> {
    this.chooser = chooser;
    const names = this.namesIn(text);
    if (!names) return this.noSuchFile(text);
    if (names.length > 1 && !chooser.isMultiple()) return "The target takes one file only";
    this.chooser = undefined;
    this.isOpening = false;
    const picked = names.map((name) => {
      const contents = this.files[name] ?? "";
      const buffer =
        typeof contents === "string"
          ? Buffer.from(contents)
          : Buffer.from(contents.base64, "base64");
      // Playwright then takes the type from the name.
      return { name, mimeType: "", buffer };
    });
    await driver.within("Choosing the file", chooser.setFiles(picked, { timeout: 0 }));
    return undefined;
  }

  /** One name, or several with commas between them. Nothing unless all are known. */
  private namesIn(text: string): string[] | undefined {
    const names = text.split(",").map((name) => name.trim());
    return names.every((name) => Object.hasOwn(this.files, name)) ? names : undefined;
  }

  private noSuchFile(text: string): string {
    return `There is no file ${JSON.stringify(text)}. ${this.choice}`;
  }

  private get choice(): string {
    const names = Object.keys(this.files);
    return names.length > 0 ? `Type one of: ${names.join(", ")}` : "This task has no files";
  }
}
