import type { Answer, Api } from "../api/root.ts";
import { entryRequestSchema } from "../api/routers/entries.ts";
import { startSchema } from "../api/routers/outside-episodes.ts";
import { byId } from "../api/schemas.ts";
import { noteStarted } from "./current-episode.ts";
import { asJson, asText, type Content, defineTool, type Tool } from "./tool.ts";
import { describeTurn } from "./turn-text.ts";

const shownEntry = (entry: Answer<Api["entries"]["get"]>): Content =>
  asJson({ ...entry, remaining: entry.remaining.length });

export const entryTools: Tool[] = [
  defineTool({
    name: "open_entry",
    description:
      "Enter a suite's leaderboard under a name. Then call start_episode with the entry's id, and play each episode to its end, until none is `remaining`.",
    right: "play suites",
    readOnly: false,
    input: entryRequestSchema,
    run: async (input, { api }) => shownEntry(await api.entries.open(input)),
  }),
  defineTool({
    name: "get_entry",
    description: "See how many episodes an entry has left, and at the end its result.",
    right: "read",
    readOnly: true,
    input: byId,
    run: async (input, { api }) => shownEntry(await api.entries.get(input)),
  }),
  defineTool({
    name: "start_episode",
    description:
      "Open a task in the browser, and get its instruction and screen. Give `entry` to be ranked, or `suite` to practise.",
    right: "play suites",
    readOnly: false,
    input: startSchema,
    async run(input, context) {
      const turn = await context.api.outsideEpisodes.start(input);
      await noteStarted(context, turn.id);
      return asText(describeTurn(turn));
    },
  }),
];
