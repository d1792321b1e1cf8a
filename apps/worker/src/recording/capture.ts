import { setTimeout as sleep } from "node:timers/promises";
import { type SessionOptions, type SiteSession, succeedsWithin } from "@tandem/browser";
import { FULL_REWARD } from "@tandem/core/environments";
import type { Element, Finish, Screen } from "@tandem/core/gui";
import type { SiteEpisode } from "../environments/site/episode.ts";
import { followAddressBar, followDialogs } from "./browser-moves.ts";
import type { FieldHistory } from "./fields.ts";
import { Moves, type RecordedMove } from "./moves.ts";
import type { Brief, Person } from "./person.ts";

const POLL_MS = 250;
const GLANCE_MS = 3_000;

/** What a person did until a task's check passed. */
export interface Recording {
  moves: RecordedMove[];
  finalScreen: Screen;
  /** What the pointer crossed after the last move. */
  finalHovered: Element[];
  fields: FieldHistory;
}

/** Watches a person do one task. */
export class Capture {
  private readonly moves = new Moves();

  constructor(private readonly person: Person) {}

  /** What its session must be started with. */
  get options(): Pick<SessionOptions, "onDialog" | "onWindow"> {
    const { moves, person } = this;
    return {
      onDialog: (dialog) => person.meetDialog(dialog),
      async onWindow(tab) {
        followDialogs(tab, moves);
        tab.page.once("close", () => moves.noteClosedWindow());
        await followAddressBar(tab, moves);
      },
    };
  }

  /** Ends when the check passes. Returns the recording, or why there is none. */
  async run(session: SiteSession, episode: SiteEpisode, brief: Brief): Promise<Recording | string> {
    const { moves, person } = this;
    const { tab } = session;
    const pages = tab.page.context();
    await pages.exposeFunction("__tandemGesture", (json: string) => moves.addGesture(json));
    await pages.addInitScript(`window.__tandemInstruction = ${JSON.stringify(brief.instruction)}`);
    followDialogs(tab, moves);
    let finalScreen = await episode.open();
    // The dialogs of a page that loads are not the task's.
    moves.all.length = 0;
    moves.fields.note(finalScreen);
    await followAddressBar(tab, moves);

    const over = new AbortController();
    const done = person.demonstrate(tab.page, brief, over.signal);
    // In a suite with state an agent must stop by itself, so a demonstration does too.
    let finish: Finish | undefined = episode.drawn.state && { type: "finish", status: "done" };
    try {
      for (let isDone = false; !(await episode.solved()); ) {
        if (isDone) {
          finish = await done;
          const { reward, reason } = await episode.judge(finish);
          if (reward >= FULL_REWARD) break;
          return `its check never passed${brief.mayFinish ? `. ${reason?.replace(/\.$/, "")}` : ""}`;
        }
        const hasEnded = await Promise.race([done.then(() => true), sleep(POLL_MS, false)]);
        if (hasEnded && session.hasDialog) await sleep(POLL_MS);
        const wasAsked = session.hasDialog;
        finalScreen = await session.read();
        moves.fields.note(finalScreen);
        // A dialog that is still open when a script ends is yet to be accepted for it.
        isDone = hasEnded && !wasAsked && !session.hasDialog;
      }
    } finally {
      over.abort();
    }
    // The pointer may have ended the task. This fails when the page is being left or closed.
    if (!session.hasDialog)
      await succeedsWithin(GLANCE_MS, session.tab.page.evaluate("__tandemGestures.glance()"));
    const { all, latest, fields } = moves;
    const last = finish ? [{ screen: finalScreen, action: finish, hovered: [] }] : [];
    const recording = {
      moves: [...all, ...last],
      finalScreen,
      finalHovered: latest.hovered,
      fields,
    };
    return this.objection(brief) ?? recording;
  }

  private objection(brief: Brief): string | undefined {
    if (this.moves.unrecordable) return `${this.moves.unrecordable}, which an agent cannot do`;
    for (const { action, isSecret, files = [] } of this.moves.all) {
      if (isSecret && action.type === "type" && !brief.instruction.includes(action.text))
        return "a password was typed that is not in the instruction, and no dataset may hold it";
      const stranger = files.find((name) => !Object.hasOwn(brief.files, name));
      if (stranger !== undefined)
        return `${JSON.stringify(stranger)} was uploaded, and an agent has only the suite's files`;
    }
    return undefined;
  }
}
