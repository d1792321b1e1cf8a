import { at, type Random, range, wordsOf } from "@tandem/core/common";
import type { Element } from "@tandem/core/gui";
import {
  adjectives,
  classNames,
  frames,
  joints,
  kinds,
  nouns,
  type ValueKind,
  verbs,
} from "./wording.ts";

/** A control's name: for each of its parts, the wordings of one meaning. The first is on the page. */
export type Name = readonly (readonly string[])[];

/** A word is paired with only so many others, since each new name costs a run of the encoder. */
const PARTNERS = 4;
const ATTEMPTS = 20;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const captionOf = (name: Name): string =>
  capitalised(name.map((part) => at(part, 0)).join(" "));

/** Makes up the names, values and sentences of one episode. */
export class Author {
  private readonly used = new Set<string>();
  private readonly classShare: number;
  private readonly quoteShare: number;
  private ids = 0;

  constructor(readonly random: Random) {
    this.classShare = random.pick([0, 0.3, 1]);
    this.quoteShare = random.pick([0, 0, 0.5, 1]);
  }

  chance(probability: number): boolean {
    return this.random.next() < probability;
  }

  /** Between `least` and `most` results of `make`. */
  some<T>(least: number, most: number, make: (index: number) => T): T[] {
    return range(least + this.random.below(most - least + 1)).map(make);
  }

  id(): string {
    return `synthetic:${this.ids++}`;
  }

  /** An entry of a list, and with `second`, of that too. Its words are new to the episode, if any are left. */
  name(list: readonly string[], second?: readonly string[]): Name {
    let entries: string[] = [];
    for (const _ of range(ATTEMPTS)) {
      const index = this.random.below(list.length);
      const partner = second?.[(7 * index + this.random.below(PARTNERS)) % second.length];
      entries = [at(list, index), partner ?? []].flat();
      if (!entries.flatMap(wordsOf).some((word) => this.used.has(word))) break;
    }
    for (const word of entries.flatMap(wordsOf)) this.used.add(word);
    return entries.map((entry) => this.random.shuffled(entry.split("/")));
  }

  thing(): Name {
    if (this.chance(0.1)) return [[this.madeUp()]];
    return this.chance(0.6)
      ? this.name(nouns)
      : this.name(this.random.pick([adjectives, nouns]), nouns);
  }

  command(): Name {
    return this.name(verbs, this.chance(0.35) ? nouns : undefined);
  }

  word(): string {
    return at(this.random.pick(nouns).split("/"), 0);
  }

  madeUp(): string {
    const start = this.random.pick([
      "ka",
      "lor",
      "mi",
      "ben",
      "su",
      "tal",
      "or",
      "vi",
      "dan",
      "el",
    ]);
    return start + this.random.pick(["ra", "vin", "sen", "to", "lia", "mos", "dy", "nor"]);
  }

  prose(least: number, most: number): string {
    const lists = [
      nouns,
      nouns,
      adjectives,
      verbs,
      ["the", "of", "for", "is", "a", "to", "in", "and"],
    ];
    return this.some(least, most, () =>
      at(this.random.pick(this.random.pick(lists)).split("/"), 0),
    ).join(" ");
  }

  value(kind: ValueKind): string {
    const digits = (most: number): number =>
      1 + this.random.below(10 ** (1 + this.random.below(most)));
    const word = (): string => (this.chance(0.6) ? this.madeUp() : this.word());
    const makers: Record<ValueKind, () => string> = {
      person: () => this.some(1, 2, () => capitalised(word())).join(" "),
      word,
      phrase: () => {
        const text = `${word()} ${this.prose(0, 4)} ${this.word()}`.replace("  ", " ");
        return this.chance(0.5) ? capitalised(text) : text;
      },
      number: () => String(digits(5)),
      code: () =>
        (this.chance(0.5) ? word() : capitalised(word())) + (this.chance(0.8) ? digits(3) : ""),
      email: () => `${this.madeUp()}@${this.madeUp()}.org`,
      date: () =>
        `20${10 + this.random.below(20)}-0${1 + this.random.below(9)}-${10 + this.random.below(18)}`,
    };
    return makers[kind]();
  }

  element(role: string, own: Element = {}): Element {
    const classes = this.chance(this.classShare)
      ? this.some(1, 3, () => this.random.pick(classNames))
      : [];
    const named =
      classes.length > 0 && this.chance(0.3) ? wordsOf(own.label ?? own.text).slice(0, 1) : [];
    const hints = [...new Set([...(own.hints ?? []), ...named, ...classes])];
    return { id: this.id(), role, states: [], ...own, hints };
  }

  /** An icon is known by its accessible name, or else only by its class. */
  control(role: string, name: Name): Element {
    const caption = captionOf(name);
    const icon = this.chance(0.5) ? { label: caption } : { hints: wordsOf(caption) };
    const colour =
      role === "button" && this.chance(0.8)
        ? this.random.pick(["#efefef", "#efefef", "#1f6feb", "#ffffff"])
        : undefined;
    return this.element(role, {
      ...(role === "image" ? icon : { text: caption }),
      states: ["clickable"],
      colour,
    });
  }

  quoted(text: string): string {
    return this.chance(this.quoteShare) ? `"${text}"` : text;
  }

  /** A name as someone would say it: to the letter, in lower case, in other words, or in part. */
  said(name: Name, loosely = true): string {
    if (loosely && this.chance(0.25)) {
      const parts = name.length > 1 && this.chance(0.5) ? [this.random.pick(name)] : name;
      return parts
        .map((part) => (this.chance(0.7) ? this.random.pick(part) : at(part, 0)))
        .join(" ");
    }
    const caption = captionOf(name);
    const quoted = this.quoted(caption);
    return this.chance(quoted === caption ? 0.5 : 0.1) ? quoted.toLowerCase() : quoted;
  }

  kindOf({ role = "" }: Element): string {
    return this.random.pick(kinds[role] ?? ["item"]);
  }

  /** One of the frames, filled in. Those with a gap that nothing fills are passed over. */
  fill(choices: readonly string[], gaps: Record<string, string | undefined>): string {
    const gap = /\{(\w+)\}/g;
    const possible = choices.filter((frame) =>
      [...frame.matchAll(gap)].every(([, key = ""]) => gaps[key]),
    );
    return this.random.pick(possible).replace(gap, (_, key: string) => gaps[key] ?? "");
  }

  listed(items: readonly string[]): string {
    const last = items.length > 1 && this.chance(0.75) ? items.slice(-1) : [];
    return [items.slice(0, items.length - last.length).join(", "), ...last].join(" and ");
  }

  joined(clauses: readonly string[]): string {
    return clauses.filter(Boolean).reduce((text, clause) => {
      const joint = this.random.pick(joints);
      return text + joint + (joint === ". " ? capitalised(clause) : clause);
    });
  }

  sentence(clauses: readonly string[]): string {
    const words = [
      this.chance(0.12) ? this.random.pick(frames.opening) : [],
      this.joined(clauses),
      this.chance(0.06) ? this.random.pick(frames.closing) : [],
    ]
      .flat()
      .join(" ");
    return (this.chance(0.85) ? capitalised(words) : words) + (this.chance(0.5) ? "." : "");
  }
}
