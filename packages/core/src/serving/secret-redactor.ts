import type { Box, Element, Screen } from "../gui/index.ts";
import { isMaskable, Secrets, secretNamesIn } from "./secrets.ts";

/** The browser cuts a row's name to 80 characters, and a text to more. */
const SHORTEST_EXCERPT = 80;

const contentsKey = ({ id, value }: Element): string => `${id} ${value}`;

/** Hides a task's secrets in the screens of one visit. */
export class SecretRedactor {
  /** What to show for a field that took a secret in, which it may have cut short or reshaped. */
  private readonly standIns = new Map<string, string>();
  /** The contents of those fields, which are what a form sends. */
  readonly reshaped: Secrets[] = [];

  constructor(private readonly secrets: Secrets) {}

  /** Notes the fields that changed when `text`, which has placeholders, was typed. */
  noteTyping(text: string, before: Screen, after: Screen): void {
    const [name = "secret"] = secretNamesIn(text);
    const unchanged = new Set(before.elements?.map(contentsKey));
    for (const element of after.elements ?? []) {
      const { value } = element;
      if (!value || unchanged.has(contentsKey(element))) continue;
      this.standIns.set(contentsKey(element), text);
      if (isMaskable(value)) this.reshaped.push(new Secrets({ [name]: value }));
    }
  }

  /** The screen without secrets, and the boxes in which its pixels show them. */
  cover(screen: Screen): { screen: Screen; boxes: Box[] } {
    if (this.secrets.isEmpty) return { screen, boxes: [] };
    const boxes: Box[] = [];
    const elements = screen.elements?.map((element) => {
      let hid = false;
      const mask = (text: string): string => {
        const masked =
          text.length < SHORTEST_EXCERPT ? this.secrets.mask(text) : this.secrets.maskExcerpt(text);
        hid ||= masked !== text;
        return masked;
      };
      const { text, label, description, row, value, options, hints, box } = element;
      const standIn = this.standIns.get(contentsKey(element));
      const covered = {
        ...element,
        text: text && mask(text),
        label: label && mask(label),
        description: description && mask(description),
        row: row && mask(row),
        value: standIn ?? (value && mask(value)),
        options: options?.map(mask),
        hints: hints?.map((hint) => this.secrets.mask(hint)),
      };
      if (box && (hid || standIn)) boxes.push(box);
      return covered;
    });
    const downloads = screen.downloads?.map((each) => ({
      ...each,
      name: this.secrets.mask(each.name),
    }));
    const [url, title] = [screen.url, screen.title].map((text) => text && this.maskSent(text));
    return { screen: { ...screen, url, title, elements, downloads }, boxes };
  }

  /** A form puts into the URL what its fields hold, which may be a secret in another shape. */
  private maskSent(text: string): string {
    return [this.secrets, ...this.reshaped].reduce((masked, secrets) => secrets.mask(masked), text);
  }
}
